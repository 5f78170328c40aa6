# {{$s3 := "s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: store}}"}}
# {{$azure := "azureBlob: {container: backups, storageAccount: fleet, keyPrefix: etcd, credentials: {name: store}}"}}
targets:
- {base: backup-s3, at: spec, inPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: storage is required, field: storage, accept: [{storageType: S3, {{$s3}} }], reject: [null], error: Required value}
- {name: storageType is required, field: storage.storageType, accept: [S3], reject: [null], error: Required value}
- {name: storageType is known, field: storage.storageType, accept: [S3], reject: [s3, GCS], error: Unsupported value}
- name: s3 goes with storageType S3
  field: storage
  accept: [{storageType: S3, {{$s3}} }]
  reject: [{storageType: S3}, {storageType: AzureBlob, {{$azure}}, {{$s3}} }]
  error: s3 is required when storageType is S3, and forbidden otherwise
- name: azureBlob goes with storageType AzureBlob
  field: storage
  accept: [{storageType: AzureBlob, {{$azure}} }]
  reject: [{storageType: AzureBlob}, {storageType: S3, {{$azure}}, {{$s3}} }]
  error: azureBlob is required when storageType is AzureBlob, and forbidden otherwise
- {name: compression is known, field: compression, accept: [zstd, gzip, zlib, lzw, none, null], reject: [xz], error: Unsupported value}
