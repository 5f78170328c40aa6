Notes:
- 'These settings have no equivalent: etcd.snapshotCount, futureField.'
Refusals: null
Spec:
  backupPolicy:
    changeLog:
      intervalSeconds: 300
      memoryLimit: 256Mi
    compression: lzw
    retention:
      changeLogHours: 360
      type: Exponential
    schedule: 5 1 * * *
    snapshotTimeoutSeconds: 900
    spreadSeconds: 0
    storage:
      azureBlob:
        container: bucket
        credentials:
          name: store
        endpoint: https://account.blob.core.chinacloudapi.cn
        keyPrefix: shoot/main-holdfast
        storageAccount: account
      storageType: AzureBlob
  managed:
    autoCompaction:
      mode: Periodic
      retention: 2h
    clientServiceMetadata:
      labels:
        a: b
    defragmentation:
      schedule: 17 3 * * *
      timeoutSeconds: 900
    etcdDruidLayout:
      volumeClaimTemplate: main
    metrics: Extensive
    podMetadata:
      labels:
        role: main
    ports:
      client: 3379
    priorityClassName: high
    quota: 4Gi
    replicas: 3
    storage:
      persistentVolume:
        size: 25Gi
    tls:
      clientCA:
        key: bundle.crt
        name: ca
      clientSecret:
        name: client
      peerCA:
        key: ca.crt
        name: peer-ca
      peerSecret:
        name: peer
      serverSecret:
        name: server
  managementType: Managed
