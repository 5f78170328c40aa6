targets:
- {base: hostedcluster-managed, at: spec.etcd.managed.storage}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.storage}
- {base: hcpetcdcluster-managed, at: spec.managed.storage}
rules:
- name: restoreSnapshotURL is https or s3
  field: restoreSnapshotURL
  accept: [["https://host/a.db?sig=b"], ["s3://bucket/a.db"]]
  reject: [["http://host/a.db"], ["s3://bucket"], ["https://user:password@host/a.db"]]
  error: must be an https or s3 URL
- {name: there is one, field: restoreSnapshotURL, accept: [[]], reject: [["s3://a/b", "s3://a/c"]], error: Too many}
- {name: its length, field: restoreSnapshotURL, accept: [[{{pad 4096 "s3://a/*"}}]], reject: [[{{pad 4097 "s3://a/*"}}]], error: Too long}
- {name: it cannot be added, field: restoreSnapshotURL, update: true, accept: [null], reject: [["s3://a/b"]], error: "cannot be added, changed or removed"}
