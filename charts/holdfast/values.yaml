# Holdfast's image, for both operators. "make image" builds one.
image: ""
# Default, TechPreviewNoUpgrade or CustomNoUpgrade.
featureSet: Default
# With CustomNoUpgrade, the gates to turn on, such as {HCPEtcdBackup: true}.
featureGates: {}
