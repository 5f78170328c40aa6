apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdRestore
spec:
  source: {type: Latest}
