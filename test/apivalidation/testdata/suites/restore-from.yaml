targets:
- {base: hostedcluster-managed, at: spec.etcd.managed.storage}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.storage}
- {base: hcpetcdcluster-managed, at: spec.managed.storage}
gate: HCPEtcdBackup
errorWithoutGate: unknown field
rules:
- {name: cluster is required, field: restoreFrom, accept: [{cluster: a, reusePKI: true}], reject: [{}], error: cluster is required}
- {name: one point, field: restoreFrom, accept: [{cluster: a, backupID: b}], reject: [{cluster: a, backupID: b, revision: 1}], error: at most one of}
- {name: revision is positive, field: restoreFrom, accept: [{cluster: a, revision: 1}], reject: [{cluster: a, revision: 0}], error: greater than}
- name: lengths
  field: restoreFrom
  accept: [{cluster: {{pad 128 "*"}}, time: {{pad 64 "*"}}, timeline: {{pad 64 "*"}} }]
  reject: [{cluster: {{pad 129 "*"}}, time: {{pad 65 "*"}}, timeline: {{pad 65 "*"}}, backupID: {{pad 65 "*"}} }]
  error: Too long
- name: there is one source
  accept: [{restoreFrom: {cluster: a} }]
  reject: [{restoreFrom: {cluster: a}, restoreSnapshotURL: ["s3://a/b"]}]
  error: exclude each other
- {name: it cannot be added, update: true, accept: [{restoreFrom: null}], reject: [{restoreFrom: {cluster: a} }], error: restoreFrom cannot be added}
