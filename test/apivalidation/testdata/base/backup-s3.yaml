apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdBackup
spec:
  compression: zstd
  storage:
    storageType: S3
    s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: store}}
