targets:
- {base: backup-azure, at: spec.storage.azureBlob, inPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: container is required, field: container, accept: [abc], reject: [null], error: Required value}
- {name: container is not too short, field: container, accept: [abc], reject: [ab], error: should be at least 3}
- {name: container length, field: container, accept: [{{pad 63 "*"}}], reject: [{{pad 64 "*"}}], error: Too long}
- {name: container characters, field: container, accept: [1-a-b], reject: [Abc, a--b, abc-, a.b], error: container must be lower-case letters}
- {name: storageAccount is required, field: storageAccount, accept: [abc], reject: [null], error: Required value}
- {name: storageAccount is not too short, field: storageAccount, accept: [abc], reject: [ab], error: should be at least 3}
- {name: storageAccount length, field: storageAccount, accept: [{{pad 24 "*"}}], reject: [{{pad 25 "*"}}], error: Too long}
- {name: storageAccount characters, field: storageAccount, accept: [1abc], reject: [Abc, a-b, example.com/], error: storageAccount must be lower-case letters}
- {name: keyPrefix characters, field: keyPrefix, accept: [Fleet/a-b_c.d], reject: ["a b", "a!", "a?b"], error: keyPrefix may hold only}
- {name: endpoint is https, field: endpoint, accept: ["https://store"], reject: ["http://store"], error: endpoint must be an https URL}
- name: encryptionKeyURL is a key in any cloud
  field: encryptionKeyURL
  accept:
  - https://fleet.vault.azure.net/keys/etcd
  - https://fleet.vault.azure.net/keys/etcd/0123456789abcdef
  - https://fleet.managedhsm.azure.net/keys/etcd
  - https://fleet.vault.usgovcloudapi.net/keys/etcd
  - https://fleet.vault.azure.cn/keys/etcd
  - https://fleet.managedhsm.chinacloudapi.cn/keys/etcd
  - https://fleet.vault.microsoftazure.de/keys/etcd
  - https://fleet.vault.sovcloud-api.fr/keys/etcd
  reject:
  - ""
  - http://fleet.vault.azure.net/keys/etcd
  - https://fleet.vault.azure.net/secrets/etcd
  - https://fleet.vault.azure.net/keys/
  - https://fleet.vault.azure.net/keys/etcd/1/2
  - https://fleet.vault.azure.net.example.com/keys/etcd
  error: encryptionKeyURL must be a Key Vault or Managed HSM key URL
- name: encryptionKeyURL length
  field: encryptionKeyURL
  accept: [{{pad 512 "https://fleet.vault.azure.net/keys/*"}}]
  reject: [{{pad 513 "https://fleet.vault.azure.net/keys/*"}}]
  error: Too long
