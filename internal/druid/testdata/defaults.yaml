Notes: null
Refusals: null
Spec:
  backupPolicy:
    compression: none
    retention:
      maxBackups: 7
      type: LimitBased
    schedule: 0 * * * *
    snapshotTimeoutSeconds: 900
    spreadSeconds: 0
    storage:
      s3:
        addressingStyle: Path
        bucket: bucket
        credentials:
          name: store
        endpoint: https://s3.example.com
        keyPrefix: shoot/main-holdfast
        region: eu-west-1
      storageType: S3
  managed:
    autoCompaction:
      mode: Periodic
      retention: 30m
    defragmentation:
      timeoutSeconds: 900
    etcdDruidLayout:
      volumeClaimTemplate: main
    metrics: Basic
    quota: 8Gi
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
