# {{$condition := "{type: #, status: 'True', reason: AsExpected, message: '', lastTransitionTime: '2030-01-02T03:04:05Z'}"}}
targets:
- {base: group}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind
rules:
- {name: spec is required, field: spec, accept: [{selector: {}, backupPolicy: {storage: {storageType: S3, s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: s3}}}}}], reject: [null], error: Required value}
- {name: a policy is required, field: spec.backupPolicy, accept: [{storage: {storageType: S3, s3: {bucket: backups, region: us-east-1, keyPrefix: etcd, credentials: {name: s3}}}}], reject: [null], error: Required value}
- {name: members or a selector, field: spec.members, accept: [[]], reject: [null], error: members or selector is required}
- {name: number of members, field: spec.members, accept: [[{{numbered 5000 "{name: c#}"}}]], reject: [[{{numbered 5001 "{name: c#}"}}]], error: Too many}
- {name: each member once, field: spec.members, accept: [[{name: a}, {name: b}]], reject: [[{name: a}, {name: a}]], error: Duplicate value}
- {name: a member has a name, field: spec.members, accept: [[{name: a}]], reject: [[{}]], error: Required value}
- {name: a member's name is not empty, field: spec.members, accept: [[{name: a}]], reject: [[{name: ""}]], error: should be at least}
- {name: length of a member's name, field: spec.members, accept: [[{name: {{pad 253 "*"}} }]], reject: [[{name: {{pad 254 "*"}} }]], error: Too long}
- {name: number of conditions, field: status.conditions, accept: [[{{times 16 $condition}}]], reject: [[{{times 17 $condition}}]], error: Too many}
- {name: each condition type once, field: status.conditions, accept: [[{{times 2 $condition}}]], reject: [[{{times 1 $condition}}, {{times 1 $condition}}]], error: Duplicate value}
