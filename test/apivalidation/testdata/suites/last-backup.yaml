targets:
- {base: hostedcluster, at: status}
- {base: hostedcontrolplane, at: status}
- {base: hcpetcdcluster, at: status}
gate: HCPEtcdBackup
errorWithoutGate: unknown field
rules:
- name: lastSuccessfulEtcdBackupURL is an s3 or https URL
  field: lastSuccessfulEtcdBackupURL
  accept: ["s3://backups/etcd/snapshot.db.zst", "https://fleet.blob.core.windows.net/backups/snapshot.db.zst"]
  reject: ["", "http://host/key", "file:///key", "s3://backups"]
  error: must be an s3 or https URL
- {name: lastSuccessfulEtcdBackupURL length, field: lastSuccessfulEtcdBackupURL, accept: [{{pad 4096 "s3://b/*"}}], reject: [{{pad 4097 "s3://b/*"}}], error: Too long}
- name: lastSuccessfulEtcdBackupTime is a time
  field: lastSuccessfulEtcdBackupTime
  accept: ["2030-01-02T03:04:05Z"]
  reject: [yesterday]
  error: must be of type date-time
- {name: backupPolicy.repository length, field: backupPolicy.repository, accept: [{{pad 4096 "*"}}], reject: [{{pad 4097 "*"}}], error: Too long}
- {name: backupPolicy.cluster length, field: backupPolicy.cluster, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: backupPolicy.window.timeline length, field: backupPolicy.window.timeline, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: backupPolicy.lastDrill.result length, field: backupPolicy.lastDrill.result, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: backupPolicy.lastDrill.message length, field: backupPolicy.lastDrill.message, accept: [{{pad 1024 "*"}}], reject: [{{pad 1025 "*"}}], error: Too long}
