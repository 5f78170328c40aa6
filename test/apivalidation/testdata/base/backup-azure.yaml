apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdBackup
spec:
  compression: zstd
  storage:
    storageType: AzureBlob
    azureBlob: {container: backups, storageAccount: fleet, keyPrefix: etcd, credentials: {name: store}}
