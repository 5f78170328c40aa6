targets:
- {base: hostedcluster, at: spec.etcd.unmanaged.tls.clientSecret}
- {base: hostedcontrolplane, at: spec.etcd.unmanaged.tls.clientSecret}
- {base: hcpetcdcluster, at: spec.unmanaged.tls.clientSecret}
- {base: hostedcluster, at: spec.pullSecret}
- {base: hostedcontrolplane, at: spec.pullSecret}
- {base: hostedcluster, at: spec.etcd.unmanaged.authSecret}
- {base: hostedcontrolplane, at: spec.etcd.unmanaged.authSecret}
- {base: hcpetcdcluster, at: spec.unmanaged.authSecret}
- {base: hostedcluster, at: status.kubeconfig}
- {base: hostedcontrolplane, at: status.kubeconfig}
- {base: hostedcluster-managed, at: spec.etcd.managed.pullSecret}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.pullSecret}
- {base: hcpetcdcluster-managed, at: spec.managed.pullSecret}
- {base: hostedcluster-managed, at: spec.etcd.managed.tls.serverSecret}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.tls.serverSecret}
- {base: hcpetcdcluster-managed, at: spec.managed.tls.serverSecret}
- {base: hostedcluster-managed, at: spec.etcd.managed.tls.clientSecret}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.tls.clientSecret}
- {base: hcpetcdcluster-managed, at: spec.managed.tls.clientSecret}
- {base: hostedcluster-managed, at: spec.etcd.managed.tls.peerSecret}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.tls.peerSecret}
- {base: hcpetcdcluster-managed, at: spec.managed.tls.peerSecret}
- {base: hostedcluster-managed, at: spec.etcd.managed.tls.clientCA}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.tls.clientCA}
- {base: hcpetcdcluster-managed, at: spec.managed.tls.clientCA}
- {base: hostedcluster-managed, at: spec.etcd.managed.tls.peerCA}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed.tls.peerCA}
- {base: hcpetcdcluster-managed, at: spec.managed.tls.peerCA}
- {base: hostedcluster-managed, at: spec.secretEncryption.aescbc.activeKey}
- {base: hostedcluster-managed, at: spec.secretEncryption.aescbc.backupKey}
- {base: hostedcontrolplane-managed, at: spec.secretEncryption.aescbc.activeKey}
- {base: hostedcontrolplane-managed, at: spec.secretEncryption.aescbc.backupKey}
rules:
- {name: name is required, accept: [{name: a}], reject: [{}], error: "name: Required value"}
- {name: name is not empty, field: name, accept: [a], reject: [""], error: should be at least 1}
- {name: name length, field: name, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- name: name is a DNS subdomain
  field: name
  accept: [a.b-c, "0"]
  reject: [Upper, -a, a., a..b, other-namespace/a, a_b]
  error: name must be a DNS subdomain
