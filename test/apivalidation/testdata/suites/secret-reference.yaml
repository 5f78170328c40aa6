targets:
- {base: hostedcluster, at: spec.etcd.unmanaged.tls.clientSecret}
- {base: hostedcontrolplane, at: spec.etcd.unmanaged.tls.clientSecret}
- {base: hcpetcdcluster, at: spec.unmanaged.tls.clientSecret}
- {base: hostedcluster, at: spec.pullSecret}
- {base: hostedcontrolplane, at: spec.pullSecret}
rules:
- {name: name is required, accept: [{name: a}], reject: [{}], error: "name: Required value"}
- {name: name is not empty, field: name, accept: [a], reject: [""], error: should be at least 1}
- {name: name length, field: name, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- name: name is a DNS subdomain
  field: name
  accept: [a.b-c, "0"]
  reject: [Upper, -a, a., a..b, other-namespace/a, a_b]
  error: name must be a DNS subdomain
