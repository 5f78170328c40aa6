targets:
- {base: hostedcluster, at: status}
- {base: hostedcontrolplane, at: status}
rules:
- {name: etcdClusterID length, field: etcdClusterID, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: controlPlaneEndpoint.host length, field: controlPlaneEndpoint.host, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
