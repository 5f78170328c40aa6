# One backup of the HostedCluster clusters/example, in the namespace that its status.controlPlaneNamespace names.
# This needs the HCPEtcdBackup gate.
#   kubectl -n clusters-example create secret generic backup-store --from-file=credentials=AWS_CREDENTIALS_FILE
#   kubectl -n clusters-example wait hcpetcdbackup/first --for=condition=BackupCompleted --timeout=10m
apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdBackup
metadata:
  name: first
  namespace: clusters-example
spec:
  storage:
    storageType: S3
    s3:
      bucket: etcd-backups
      region: us-east-1
      keyPrefix: fleet
      credentials:
        name: backup-store
