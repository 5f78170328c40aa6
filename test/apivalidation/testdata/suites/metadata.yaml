targets:
- {base: hostedcluster-managed, at: spec.etcd.managed.podMetadata}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.podMetadata}
- {base: hcpetcdcluster-managed, at: spec.managed.podMetadata}
- {base: hostedcluster-managed, at: spec.etcd.managed.clientServiceMetadata}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.clientServiceMetadata}
- {base: hcpetcdcluster-managed, at: spec.managed.clientServiceMetadata}
rules:
- {name: number of labels, field: labels, accept: [{ {{times 64 "#: x"}} }], reject: [{ {{times 65 "#: x"}} }], error: Too many}
- {name: number of annotations, field: annotations, accept: [{ {{times 64 "#: x"}} }], reject: [{ {{times 65 "#: x"}} }], error: Too many}
- name: label lengths
  field: labels
  accept: [{ {{pad 317 "*"}}: {{pad 63 "*"}} }]
  reject: [{ {{pad 318 "*"}}: x }, {a: {{pad 64 "*"}} }]
  error: a label's key may have at most 317 characters
- name: annotation lengths
  field: annotations
  accept: [{ {{pad 317 "*"}}: {{pad 4096 "*"}} }]
  reject: [{ {{pad 318 "*"}}: x }, {a: {{pad 4097 "*"}} }]
  error: an annotation's key may have at most 317 characters
