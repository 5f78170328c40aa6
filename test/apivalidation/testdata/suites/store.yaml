# {{$pem := "-----BEGIN CERTIFICATE-----"}}
targets:
- {base: backup-s3, at: spec.storage.s3, inPolicy: true}
- {base: backup-azure, at: spec.storage.azureBlob, inPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: credentials are required, field: credentials, accept: [{name: a}], reject: [null], error: Required value}
- {name: keyPrefix is required, field: keyPrefix, accept: [a], reject: [null], error: Required value}
- {name: keyPrefix is not empty, field: keyPrefix, accept: [a], reject: [""], error: should be at least 1}
- {name: keyPrefix length, field: keyPrefix, accept: [{{pad 1024 "*"}}], reject: [{{pad 1025 "*"}}], error: Too long}
- name: endpoint is a plain URL
  field: endpoint
  accept: ["https://store.example.com", "https://127.0.0.1:10000/account"]
  reject: ["", store.example.com, "ftp://store", "https://:443", "https://key:secret@store", "https://store?sig=x", "https://store/#x"]
  error: URL with no user, query or fragment
- {name: endpoint length, field: endpoint, accept: [{{pad 512 "https://*"}}], reject: [{{pad 513 "https://*"}}], error: Too long}
- name: caBundle is PEM certificates
  field: caBundle
  accept: ["{{$pem}}\nMIIB\n", "# A comment\r\n{{$pem}}\r\nMIIB\r\n"]
  reject: ["", LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t, "{{$pem}}\n-----BEGIN EC PRIVATE KEY-----"]
  error: caBundle must hold PEM certificates
- {name: caBundle length, field: caBundle, accept: [{{pad 262144 (print $pem "*")}}], reject: [{{pad 262145 (print $pem "*")}}], error: Too long}
