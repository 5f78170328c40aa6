targets:
- {base: hostedcluster, at: spec.etcd}
- {base: hostedcontrolplane, at: spec.etcd}
- {base: hcpetcdcluster, at: spec}
rules:
- name: managed goes with Managed, which is the default
  accept: [null, {managed: {}}, {managementType: Managed, managed: {replicas: 3}}]
  reject:
  - {managementType: Managed}
  - {managementType: Unmanaged, managed: {}, unmanaged: {endpoint: "https://etcd", tls: {clientSecret: {name: a}}}}
  error: managed is required when managementType is Managed
- name: managementType is immutable
  update: true
  accept: [{managementType: Unmanaged, unmanaged: {endpoint: "https://etcd", tls: {clientSecret: {name: a}}}}]
  reject: [{managementType: Managed, managed: {}}, null]
  error: managementType cannot be changed
- {name: managementType is known, field: managementType, accept: [Unmanaged], reject: [unmanaged, ""], error: Unsupported value}
- name: the block matches managementType
  field: unmanaged
  accept: [{endpoint: "https://etcd", tls: {clientSecret: {name: a}}}]
  reject: [null]
  error: unmanaged is required when managementType is Unmanaged
- name: the block can be changed but not removed
  field: unmanaged
  update: true
  accept: [{endpoint: "https://moved", tls: {clientSecret: {name: rotated}}}]
  reject: [null]
  error: unmanaged is required when managementType is Unmanaged
- {name: endpoint is required, field: unmanaged.endpoint, accept: ["https://etcd"], reject: [null], error: Required value}
- name: endpoint is one https URL
  field: unmanaged.endpoint
  accept: ["https://etcd-0.example.com:2379", "https://10.0.0.1:2379/", "https://[fd00::1]:2379"]
  reject:
  - ""
  - etcd:2379
  - http://etcd:2379
  - https://:2379
  - https://etcd:port
  - https://etcd/path
  - https://root:secret@etcd
  - https://a:2379,https://b:2379
  - "https://etcd:2379\n"
  error: an etcd endpoint must be one https URL
- {name: endpoint length, field: unmanaged.endpoint, accept: [{{pad 300 "https://*"}}], reject: [{{pad 301 "https://*"}}], error: Too long}
- name: each additional endpoint is one https URL
  field: unmanaged.additionalEndpoints
  accept: [[], ["https://b", "https://c"]]
  reject: [["https://b", "http://c"]]
  error: an etcd endpoint must be one https URL
- name: additional endpoint length
  field: unmanaged.additionalEndpoints
  accept: [[{{pad 300 "https://*"}}]]
  reject: [[{{pad 301 "https://*"}}]]
  error: Too long
- name: number of additional endpoints
  field: unmanaged.additionalEndpoints
  accept: [[{{times 8 "'https://#'"}}]]
  reject: [[{{times 9 "'https://#'"}}]]
  error: Too many
- name: additional endpoints differ
  field: unmanaged.additionalEndpoints
  accept: [["https://b", "https://c"]]
  reject: [["https://b", "https://b"]]
  error: Duplicate value
- {name: tls is required, field: unmanaged.tls, accept: [{clientSecret: {name: a}}], reject: [null, {}], error: Required value}
