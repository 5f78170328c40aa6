targets:
- {base: hostedcluster, at: spec}
- {base: hostedcontrolplane, at: spec}
rules:
- name: controllerAvailabilityPolicy is known, and can be changed
  field: controllerAvailabilityPolicy
  update: true
  accept: [SingleReplica, HighlyAvailable, null]
  reject: [HA]
  error: Unsupported value
- name: pausedUntil is a boolean or a time
  field: pausedUntil
  accept: ["true", "false", "2030-01-02T03:04:05Z", "2030-01-02T03:04:05.5-07:00"]
  reject: ["", "yes", "2030-01-02", "2030-01-02T03:04:05", "2030-02-31T03:04:05Z"]
  error: pausedUntil must be 'true', 'false' or an RFC 3339 time
- name: pausedUntil length
  field: pausedUntil
  accept: ["2030-01-02T03:04:05.123456789+01:00"]
  reject: ["2030-01-02T03:04:05.1234567890+01:00"]
  error: Too long
- name: kubernetesVersion is a release
  field: kubernetesVersion
  accept: [1.30.0, v1.34.3, 1.35.10]
  reject: ["", "1.34", 1.29.9, latest, 1.34.3-rc]
  error: kubernetesVersion must be 1.30 or later
- {name: kubernetesVersion length, field: kubernetesVersion, accept: [v1.34.1000], reject: [v1.34.10000], error: Too long}
- name: kubernetesVersion rises by one minor at most
  field: kubernetesVersion
  update: true
  accept: [1.34.0, v1.35.1]
  reject: [1.36.0]
  error: Kubernetes is upgraded by one minor version at a time
- name: issuerURL is an https URL
  field: issuerURL
  accept: ["https://oidc.example.com/cluster-1"]
  reject: ["", "http://oidc", "https://u@oidc", "https://oidc/?a", "https://oidc/$(X)"]
  error: issuerURL must be an https URL
- {name: issuerURL length, field: issuerURL, accept: [{{pad 255 "https://*"}}], reject: [{{pad 256 "https://*"}}], error: Too long}
- {name: issuerURL is immutable, field: issuerURL, update: true, accept: [null], reject: ["https://oidc"], error: issuerURL cannot be changed}
- name: a service network is a range of a size that the API server takes
  field: networking.serviceNetwork
  accept: [[{cidr: 10.96.0.0/12}], [{cidr: 10.0.0.0/29}], [{cidr: "fd02::/112"}]]
  reject: [[{cidr: 10.0.0.0/8}], [{cidr: 10.0.0.1/24}], [{cidr: 10.0.0.0}], [{cidr: "fd02::/64"}]]
  error: cidr must be the first address of a range
- {name: cidr is required, field: networking.serviceNetwork, accept: [null], reject: [[{}]], error: Required value}
- {name: cidr length, field: networking.serviceNetwork, accept: [null], reject: [[{cidr: {{pad 44 "*"}} }]], error: Too long}
- {name: there is a service network, field: networking.serviceNetwork, accept: [null], reject: [[]], error: should have at least 1}
- name: number of service networks
  field: networking.serviceNetwork
  accept: [[{cidr: 10.0.0.0/24}, {cidr: "fd02::/112"}]]
  reject: [[{cidr: 10.0.0.0/24}, {cidr: "fd02::/112"}, {cidr: 10.1.0.0/24}]]
  error: Too many
- name: two service networks are of two families
  field: networking.serviceNetwork
  accept: [[{cidr: "fd02::/112"}, {cidr: 10.0.0.0/24}]]
  reject: [[{cidr: 10.0.0.0/24}, {cidr: 10.1.0.0/24}]]
  error: must be of different IP families
- name: the service network is immutable
  field: networking
  update: true
  accept: [null, {serviceNetwork: [{cidr: 172.31.0.0/16}]}]
  reject: [{serviceNetwork: [{cidr: 10.0.0.0/24}]}]
  error: serviceNetwork cannot be changed
- name: secretEncryption names an active key
  field: secretEncryption
  accept: [{aescbc: {activeKey: {name: a}}}, {type: aescbc, aescbc: {activeKey: {name: a}, backupKey: {name: b}}}]
  reject: [{}, {aescbc: {backupKey: {name: b}}}]
  error: Required value
- {name: secretEncryption's type is known, field: secretEncryption, accept: [null], reject: [{type: kms, aescbc: {activeKey: {name: a}}}], error: Unsupported value}
