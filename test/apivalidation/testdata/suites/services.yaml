# {{$entry := "{service: APIServer, servicePublishingStrategy: {type: LoadBalancer}}"}}
targets:
- {base: hostedcluster, at: spec.services}
- {base: hostedcontrolplane, at: spec.services}
rules:
- {name: there is one service, accept: [[], [{{$entry}}]], reject: [[{{times 2 $entry}}]], error: Too many}
- name: an entry is whole
  accept: [null]
  reject:
  - [{}]
  - [{service: APIServer, servicePublishingStrategy: {}}]
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {}}}]
  error: Required value
- name: the service and the type are known
  accept: [null]
  reject:
  - [{service: OAuthServer, servicePublishingStrategy: {type: Route}}]
  error: Unsupported value
- name: nodePort goes with its type
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: 10.0.0.1, port: 30443}}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort}}]
  - [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer, nodePort: {address: a}}}]
  error: nodePort is required when type is NodePort
- name: loadBalancer goes with its type
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer, loadBalancer: {hostname: api.example.com }}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: a}, loadBalancer: {}}}]
  error: loadBalancer is allowed only when type is LoadBalancer
- name: an address is a host
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: "fd00::1"}}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: "a:443"}}}]
  - [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer, loadBalancer: {hostname: "https://a" }}}]
  error: must be a DNS name or an IP address
- name: host length
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer, loadBalancer: {hostname: {{pad 253 "*"}} }}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer, loadBalancer: {hostname: {{pad 254 "*"}} }}}]
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: {{pad 254 "*"}} }}}]
  error: Too long
- name: the port is unprivileged
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: a, port: 1024}}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: a, port: 443}}}]
  error: greater than
- name: the port is a port
  accept:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: a, port: 65535}}}]
  reject:
  - [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: a, port: 65536}}}]
  error: less than
