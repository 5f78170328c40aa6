targets:
- {base: backup-s3, at: spec.storage.s3.credentials, inPolicy: true}
- {base: backup-azure, at: spec.storage.azureBlob.credentials, inPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: name is required, accept: [{name: a}], reject: [{}], error: "name: Required value"}
- {name: name is not empty, field: name, accept: [a], reject: [""], error: should be at least 1}
- {name: name length, field: name, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- name: name is a DNS subdomain
  field: name
  accept: [a.b-c, "0"]
  reject: [Upper, -a, a., a..b, other-namespace/a, a_b]
  error: name must be a DNS subdomain
