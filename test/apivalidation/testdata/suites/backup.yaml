# {{$s3 := "s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: store}}"}}
targets:
- {base: backup-s3}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: spec and storage are required, field: spec, accept: [{storage: {storageType: S3, {{$s3}} }}], reject: [null, {}], error: Required value}
- name: etcdClusterName is a DNS subdomain
  field: spec.etcdClusterName
  accept: [etcd, a.b-c]
  reject: ["", Etcd, other-namespace/etcd]
  error: etcdClusterName must be a DNS subdomain
- {name: etcdClusterName length, field: spec.etcdClusterName, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- {name: a field cannot be changed, field: spec.storage.s3.bucket, update: true, accept: [backups], reject: [other], error: spec is immutable}
- {name: an optional field cannot be removed, field: spec.compression, update: true, accept: [zstd], reject: [null], error: spec is immutable}
- name: an optional field cannot be added
  field: spec.storage.s3.kmsKeyARN
  update: true
  accept: [null]
  reject: ["arn:aws:kms:us-east-1:111122223333:key/1234abcd"]
  error: spec is immutable
- name: the spec cannot be removed, to be added anew
  field: spec
  update: true
  accept: [{compression: zstd, storage: {storageType: S3, {{$s3}} }}]
  reject: [null]
  error: Required value
