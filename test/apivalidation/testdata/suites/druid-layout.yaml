gate: EtcdDruidMigration
errorWithoutGate: unknown field
targets:
- {base: hostedcluster-managed, at: spec.etcd.managed}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed}
- {base: hcpetcdcluster-managed, at: spec.managed}
rules:
- {name: the claim template is required, field: etcdDruidLayout, accept: [{volumeClaimTemplate: main-data}], reject: [{}], error: Required value}
- {name: the claim template is a label, field: etcdDruidLayout.volumeClaimTemplate, accept: [a, main-data], reject: ["", a/b, A], error: should match}
- {name: claim template length, field: etcdDruidLayout.volumeClaimTemplate, accept: [{{pad 63 "*"}}], reject: [{{pad 64 "*"}}], error: Too long}
- {name: the layout is immutable, field: etcdDruidLayout, update: true, accept: [null], reject: [{volumeClaimTemplate: data}], error: "etcdDruidLayout cannot be added, changed or removed"}
