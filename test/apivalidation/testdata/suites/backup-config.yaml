# {{$arn := "arn:aws:kms:us-east-1:111122223333:key/1234abcd"}}
# {{$key := "https://fleet.vault.azure.net/keys/etcd"}}
# {{$age := "age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac"}} lacks its last two characters.
targets:
- {base: hostedcluster, at: spec.etcd.unmanaged.backup}
- {base: hostedcontrolplane, at: spec.etcd.unmanaged.backup}
- {base: hcpetcdcluster, at: spec.unmanaged.backup}
- {base: hostedcluster-managed, at: spec.etcd.managed.backup}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.backup}
- {base: hcpetcdcluster-managed, at: spec.managed.backup}
gate: HCPEtcdBackup
errorWithoutGate: unknown field
rules:
- {name: the block is not empty, accept: [{age: {recipients: [{{$age}}8p]}}], reject: [{}], error: should have at least 1}
- name: encryption can be added later
  update: true
  accept: [{age: {recipients: [{{$age}}8p]}}, null]
  reject: [{platform: GCP}, {platform: aws}]
  error: Unsupported value
- name: aws goes with platform AWS
  accept:
  - {platform: AWS, aws: {kmsKeyARN: "{{$arn}}"}}
  - {platform: AWS, aws: {kmsKeyARN: "{{$arn}}"}, age: {recipients: [{{$age}}8p]}}
  reject:
  - {platform: AWS}
  - {aws: {kmsKeyARN: "{{$arn}}"}}
  - {platform: Azure, azure: {encryptionKeyURL: "{{$key}}"}, aws: {kmsKeyARN: "{{$arn}}"}}
  error: aws is required when platform is AWS, and forbidden otherwise
- name: azure goes with platform Azure
  accept:
  - {platform: Azure, azure: {encryptionKeyURL: "{{$key}}"}}
  reject:
  - {platform: Azure}
  - {azure: {encryptionKeyURL: "{{$key}}"}}
  - {platform: AWS, azure: {encryptionKeyURL: "{{$key}}"}, aws: {kmsKeyARN: "{{$arn}}"}}
  error: azure is required when platform is Azure, and forbidden otherwise
- name: a block names its key
  accept: [{platform: AWS, aws: {kmsKeyARN: "{{$arn}}"}}]
  reject: [{platform: AWS, aws: {}}, {platform: Azure, azure: {}}, {age: {}}]
  error: Required value
- name: kmsKeyARN is a key ARN
  accept: [{platform: AWS, aws: {kmsKeyARN: "{{$arn}}"}}]
  reject: [{platform: AWS, aws: {kmsKeyARN: alias/etcd}}]
  error: kmsKeyARN must be a KMS key ARN
- name: encryptionKeyURL is a key URL
  accept: [{platform: Azure, azure: {encryptionKeyURL: "{{$key}}"}}]
  reject: [{platform: Azure, azure: {encryptionKeyURL: "https://example.com/keys/etcd"}}]
  error: encryptionKeyURL must be a Key Vault or Managed HSM key URL
- name: key lengths
  accept:
  - {platform: AWS, aws: {kmsKeyARN: {{pad 256 (print $arn "*")}} }}
  - {platform: Azure, azure: {encryptionKeyURL: {{pad 512 (print $key "*")}} }}
  - {age: {recipients: [{{pad 2048 "age1pq1*"}}]}}
  reject:
  - {platform: AWS, aws: {kmsKeyARN: {{pad 257 (print $arn "*")}} }}
  - {platform: Azure, azure: {encryptionKeyURL: {{pad 513 (print $key "*")}} }}
  - {age: {recipients: [{{pad 2049 "age1pq1*"}}]}}
  error: Too long
- {name: there is a recipient, field: age.recipients, accept: [[{{$age}}8p]], reject: [[]], error: should have at least 1}
- name: number of recipients
  field: age.recipients
  accept: [[{{times 16 (print $age "#")}}]]
  reject: [[{{times 17 (print $age "#")}}]]
  error: Too many
- name: recipients differ
  field: age.recipients
  accept: [[{{$age}}8p, {{$age}}aa]]
  reject: [[{{$age}}8p, {{$age}}8p]]
  error: Duplicate value
- name: a recipient is a public key
  field: age.recipients
  accept: [[{{$age}}8p], [{{pad 1959 "age1pq1*"}}]]
  reject: [[{{$age}}], [{{$age}}8p, AGE-SECRET-KEY-1QQQQ], [ssh-ed25519 AAAA], [""]]
  error: each recipient must be an age public key
- name: post-quantum recipients stand alone
  field: age.recipients
  accept: [[{{pad 1959 "age1pq1*c"}}, {{pad 1959 "age1pq1*d"}}]]
  reject: [[{{pad 1959 "age1pq1*"}}, {{$age}}8p]]
  error: post-quantum recipients cannot be mixed
- name: identitySecret has a name
  field: age
  accept: [{recipients: [{{$age}}8p], identitySecret: {name: a}}]
  reject: [{recipients: [{{$age}}8p], identitySecret: {} }]
  error: Required value
- name: identitySecret has one that is not empty
  field: age
  accept: [{recipients: [{{$age}}8p], identitySecret: {name: a}}]
  reject: [{recipients: [{{$age}}8p], identitySecret: {name: ""} }]
  error: should be at least 1
- name: identitySecret has one that is not too long
  field: age
  accept: [{recipients: [{{$age}}8p], identitySecret: {name: a}}]
  reject: [{recipients: [{{$age}}8p], identitySecret: {name: {{pad 254 "*"}} } }]
  error: Too long
- name: identitySecret is in this namespace
  field: age
  accept: [{recipients: [{{$age}}8p], identitySecret: {name: a}}]
  reject: [{recipients: [{{$age}}8p], identitySecret: {name: other/a} }]
  error: name must be a DNS subdomain
