# {{$condition := "{type: #, status: 'True', reason: AsExpected, message: '', lastTransitionTime: '2030-01-02T03:04:05Z'}"}}
# {{$arn := "arn:aws:kms:us-east-1:111122223333:key/1234abcd"}}
# {{$key := "https://fleet.vault.azure.net/keys/etcd/1"}}
targets:
- {base: backup-s3, at: status}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- name: number of conditions
  field: conditions
  accept: [[{{times 8 $condition}}]]
  reject: [[{{times 9 $condition}}]]
  error: Too many
- name: each condition type occurs once
  field: conditions
  accept: [[{{times 2 $condition}}]]
  reject: [[{{times 1 $condition}}, {{times 1 $condition}}]]
  error: Duplicate value
- name: snapshotURL is an s3 or https URL
  field: snapshotURL
  accept: ["s3://backups/etcd/snapshot.db.zst", "https://fleet.blob.core.windows.net/backups/snapshot.db.zst"]
  reject: ["", "http://host/key", "file:///key", "s3://backups"]
  error: must be an s3 or https URL
- {name: snapshotURL length, field: snapshotURL, accept: [{{pad 4096 "s3://b/*"}}], reject: [{{pad 4097 "s3://b/*"}}], error: Too long}
- {name: backupID length, field: backupID, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: etcdVersion length, field: etcdVersion, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: digest length, field: digest, accept: [{{pad 71 "sha256:*"}}], reject: [{{pad 72 "sha256:*"}}], error: Too long}
- {name: recipient length, field: ageRecipients, accept: [[{{pad 2048 "*"}}]], reject: [[{{pad 2049 "*"}}]], error: Too long}
- {name: number of recipients, field: ageRecipients, accept: [[{{times 16 "age1#"}}]], reject: [[{{times 17 "age1#"}}]], error: Too many}
- name: encryptionMetadata has one key
  field: encryptionMetadata
  accept: [{aws: {kmsKeyARN: "{{$arn}}"}}, {azure: {encryptionKeyURL: "{{$key}}"}}]
  reject: [{}, {aws: {kmsKeyARN: "{{$arn}}"}, azure: {encryptionKeyURL: "{{$key}}"}}]
  error: exactly one of aws and azure must be set
- {name: a block names its key, field: encryptionMetadata, accept: [{aws: {kmsKeyARN: "{{$arn}}"}}], reject: [{aws: {}}, {azure: {}}], error: Required value}
- {name: kmsKeyARN is a key ARN, field: encryptionMetadata.aws.kmsKeyARN, accept: ["{{$arn}}"], reject: [aws/s3], error: kmsKeyARN must be a KMS key ARN}
- name: encryptionKeyURL is a key URL
  field: encryptionMetadata.azure.encryptionKeyURL
  accept: ["{{$key}}"]
  reject: ["https://example.com/keys/etcd"]
  error: encryptionKeyURL must be a Key Vault or Managed HSM key URL
- name: key lengths
  field: encryptionMetadata
  accept:
  - {aws: {kmsKeyARN: {{pad 256 (print $arn "*")}} }}
  - {azure: {encryptionKeyURL: {{pad 512 (print $key "*")}} }}
  reject:
  - {aws: {kmsKeyARN: {{pad 257 (print $arn "*")}} }}
  - {azure: {encryptionKeyURL: {{pad 513 (print $key "*")}} }}
  error: Too long
