targets:
- {base: hostedcluster, at: status}
rules:
- {name: controlPlaneNamespace length, field: controlPlaneNamespace, accept: [{{pad 63 "*"}}], reject: [{{pad 64 "*"}}], error: Too long}
