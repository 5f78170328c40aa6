apiVersion: hypershift.openshift.io/v1beta1
kind: HostedClusterGroup
spec:
  members: [{name: shop}]
  backupPolicy:
    storage:
      storageType: S3
      s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: s3}}
