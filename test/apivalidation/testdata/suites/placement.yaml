targets:
- {base: hostedcluster, at: spec}
- {base: hostedcontrolplane, at: spec}
- {base: hostedcluster-managed, at: spec.etcd.managed}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed}
- {base: hcpetcdcluster-managed, at: spec.managed}
rules:
- name: imageRepository is a name
  field: imageRepository
  accept: ["mirror.example.com:5000/kubernetes"]
  reject: ["", "https://mirror", "mirror/", "mirror /a"]
  error: must be an image's name
- {name: imageRepository length, field: imageRepository, accept: [{{pad 512 "*"}}], reject: [{{pad 513 "*"}}], error: Too long}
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
