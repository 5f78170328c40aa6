targets:
- {base: hostedcluster, at: status}
gate: HCPEtcdBackup
errorWithoutGate: unknown field
rules:
- {name: backupPolicyGroup length, field: backupPolicyGroup, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
