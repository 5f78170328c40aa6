# {{$condition := "{type: #, status: 'True', reason: AsExpected, message: '', lastTransitionTime: '2030-01-02T03:04:05Z'}"}}
# {{$storage := "storage: {storageType: S3, s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: store}} }"}}
targets:
- {base: restore}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdRestore"
rules:
- {name: "spec, source and type are required", field: spec, accept: [{source: {type: Survivor} }], reject: [null, {}, {source: {} }], error: Required value}
- {name: the type is known, field: spec.source.type, accept: [Latest], reject: [latest], error: Unsupported value}
- {name: a dry run cannot become real, field: spec.dryRun, update: true, accept: [null], reject: [true], error: spec is immutable}
- {name: etcdClusterName length, field: spec.etcdClusterName, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- name: Backup names one
  field: spec.source
  accept: [{type: Backup, backupName: a}, {type: Backup, backupID: a, cluster: b, {{$storage}} }]
  reject: [{type: Backup}, {type: Latest, backupName: a}]
  error: backupName or backupID is required
- name: PointInTime names one
  field: spec.source
  accept: [{type: PointInTime, time: 90m}, {type: PointInTime, revision: 1}]
  reject: [{type: PointInTime}, {type: Latest, revision: 1}]
  error: time or revision is required
- name: backupName stands alone
  field: spec.source
  accept: [{type: Backup, backupName: a, identitySecret: {name: a} }]
  reject: [{type: Backup, backupName: a, backupID: b}, {type: Backup, backupName: a, {{$storage}} }]
  error: backupName says where
- {name: Survivor stands alone, field: spec.source, accept: [{type: Survivor}], reject: [{type: Survivor, cluster: a}], error: takes no other field}
- {name: one point, field: spec.source, accept: [{type: PointInTime, time: 1h}], reject: [{type: PointInTime, time: 1h, revision: 1}], error: at most one of}
- {name: revision is positive, field: spec.source, accept: [{type: PointInTime, revision: 1}], reject: [{type: PointInTime, revision: 0}], error: greater than}
- name: lengths in the source
  field: spec.source
  accept: [{type: Backup, backupName: {{pad 253 "*"}} }, {type: PointInTime, time: {{pad 64 "*"}}, timeline: {{pad 64 "*"}}, cluster: {{pad 128 "*"}} }]
  reject:
  - {type: Backup, backupName: {{pad 254 "*"}} }
  - {type: Backup, backupID: {{pad 65 "*"}} }
  - {type: PointInTime, time: {{pad 65 "*"}}, timeline: {{pad 65 "*"}}, cluster: {{pad 129 "*"}} }
  error: Too long
- {name: number of conditions, field: status.conditions, accept: [[{{times 8 $condition}}]], reject: [[{{times 9 $condition}}]], error: Too many}
- {name: each condition occurs once, field: status.conditions, accept: [[{{times 2 $condition}}]], reject: [[{{times 1 $condition}}, {{times 1 $condition}}]], error: Duplicate value}
- name: lengths in the status
  field: status
  accept: [{savedBackupID: {{pad 64 "*"}}, plan: {backupID: {{pad 64 "*"}}, survivor: {{pad 64 "*"}}, summary: {{pad 1024 "*"}} } }]
  reject: [{savedBackupID: {{pad 65 "*"}}, plan: {backupID: {{pad 65 "*"}}, survivor: {{pad 65 "*"}}, summary: {{pad 1025 "*"}} } }]
  error: Too long
