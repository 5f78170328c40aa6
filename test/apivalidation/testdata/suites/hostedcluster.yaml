targets:
- {base: hostedcluster, at: spec}
- {base: hostedcontrolplane, at: spec}
rules:
- name: spec is required
  accept:
  - etcd: {managementType: Unmanaged, unmanaged: {endpoint: "https://etcd", tls: {clientSecret: {name: a}}}}
  reject: [null]
  error: "spec: Required value"
- name: controllerAvailabilityPolicy is known, and can be changed
  field: controllerAvailabilityPolicy
  update: true
  accept: [SingleReplica, HighlyAvailable, null]
  reject: [HA]
  error: Unsupported value
- name: number of node labels
  field: nodeSelector
  accept: [{ {{times 64 "#: x"}} }]
  reject: [{ {{times 65 "#: x"}} }]
  error: Too many
- name: node label lengths
  field: nodeSelector
  accept: [{ {{pad 317 "*"}}: {{pad 63 "*"}} }, {node-role.kubernetes.io/infra: ""}]
  reject: [{ {{pad 318 "*"}}: x }, {zone: {{pad 64 "*"}} }]
  error: a nodeSelector key may have at most 317 characters
- name: number of tolerations
  field: tolerations
  accept: [[{{times 64 "{key: #}"}}]]
  reject: [[{{times 65 "{key: #}"}}]]
  error: Too many
- name: toleration lengths
  field: tolerations
  accept:
  - [{operator: Exists}]
  - [{key: {{pad 317 "*"}}, value: {{pad 63 "*"}}, effect: NoExecute, tolerationSeconds: 60}]
  reject:
  - [{key: {{pad 318 "*"}} }]
  - [{value: {{pad 64 "*"}} }]
  - [{operator: {{pad 64 "*"}} }]
  - [{effect: {{pad 64 "*"}} }]
  error: a toleration's key may have at most 317 characters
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
