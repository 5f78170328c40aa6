# One backup policy for every HostedCluster in the namespace that is labelled tier=production, and for one more by name.
# This needs the HCPEtcdBackup gate.
#   kubectl -n clusters create secret generic s3-credentials --from-file=credentials=AWS_CREDENTIALS_FILE
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedClusterGroup
metadata:
  name: production
  namespace: clusters
spec:
  selector:
    matchLabels: {tier: production}
  members:
  - name: example
  backupPolicy:
    storage:
      storageType: S3
      s3:
        bucket: my-bucket
        region: us-east-1
        keyPrefix: etcd
        credentials: {name: s3-credentials}
