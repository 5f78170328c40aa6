targets:
- {base: hostedcluster-managed, at: spec.etcd.managed}
- {base: hostedcontrolplane-managed, at: spec.etcd.managed}
- {base: hcpetcdcluster-managed, at: spec.managed}
rules:
- {name: replicas is odd or zero, field: replicas, update: true, accept: [0, 1, 3, 5, null], reject: [2, 4, 7, -1], error: Unsupported value}
- name: version is a supported release
  field: version
  accept: [3.5.24, 3.6.17, 3.7.4, null]
  reject: ["", "3.6", v3.6.17, 3.4.37, 3.5.23, 3.8.0]
  error: version must be from 3.5.24 to 3.7
- {name: version length, field: version, accept: [3.6.1000], reject: [3.6.10000], error: Too long}
- {name: no minor is skipped, field: version, update: true, accept: [3.5.40, 3.6.0], reject: [3.7.4], error: one minor version at a time}
- name: image is a name
  field: image
  accept: ["mirror:5000/etcd:v3.6.17", "etcd@sha256:0a"]
  reject: ["", "docker://etcd", "etcd "]
  error: must be an image's name
- {name: image length, field: image, accept: [{{pad 512 "*"}}], reject: [{{pad 513 "*"}}], error: Too long}
- {name: the storage type is known, field: storage.type, accept: [PersistentVolume], reject: [EmptyDir], error: Unsupported value}
- {name: size is a quantity, field: storage.persistentVolume.size, accept: [8Gi, 8589934592], reject: [2GB, ""], error: should match}
- {name: size length, field: storage.persistentVolume.size, accept: ["0000000000008Gi"], reject: ["000000000000008Gi"], error: Too long}
- {name: a volume has room for etcd's log, field: storage.persistentVolume.size, accept: [256Mi], reject: [255Mi, 8], error: size must be at least 256Mi}
- name: the storage class is immutable
  field: storage.persistentVolume.storageClassName
  update: true
  accept: [null]
  reject: [fast, ""]
  error: storageClassName cannot be added, changed or removed
- {name: storage class length, field: storage.persistentVolume.storageClassName, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- {name: quota is a quantity, field: quota, accept: [8Gi, 2147483648], reject: [2GB, ""], error: should match}
- {name: quota length, field: quota, accept: ["0000000000008Gi"], reject: ["000000000000008Gi"], error: Too long}
- {name: quota is within what can be backed up, field: quota, accept: [1Mi, 48Gi], reject: [0, 1023Ki, 49Gi], error: quota must be between 1Mi and 48Gi}
- {name: compaction needs both fields, field: autoCompaction, accept: [null], reject: [{mode: Periodic}, {retention: 1h}], error: Required value}
- {name: the compaction mode is known, field: autoCompaction, accept: [null], reject: [{mode: periodic, retention: 1h}], error: Unsupported value}
- name: retention fits the mode
  field: autoCompaction
  accept: [{mode: Periodic, retention: 1h30m}, {mode: Periodic, retention: "0"}, {mode: Revision, retention: "1000"}]
  reject: [{mode: Periodic, retention: "5"}, {mode: Periodic, retention: 1d}, {mode: Revision, retention: 5m}]
  error: retention must be a time such as 30m
- name: retention length
  field: autoCompaction
  accept: [{mode: Periodic, retention: 1000h1000m1000s}]
  reject: [{mode: Periodic, retention: 1000h1000m10000s}]
  error: Too long
- {name: schedule length, field: defragmentation.schedule, accept: [{{pad 128 "*"}}], reject: [{{pad 129 "*"}}], error: Too long}
- {name: threshold is a quantity, field: defragmentation.threshold, accept: [1Gi, 0], reject: [2GB, ""], error: should match}
- {name: threshold length, field: defragmentation.threshold, accept: ["0000000000008Gi"], reject: ["000000000000008Gi"], error: Too long}
- {name: threshold range, field: defragmentation.threshold, accept: ["0", 48Gi], reject: [-1, 49Gi], error: threshold must be between 0 and 48Gi}
- {name: the timeout is positive, field: defragmentation.timeoutSeconds, accept: [1], reject: [0], error: greater than}
- {name: the timeout is bounded, field: defragmentation.timeoutSeconds, accept: [7200], reject: [7201], error: less than}
- {name: the metrics level is known, field: metrics, accept: [Basic, Extensive], reject: [basic], error: Unsupported value}
- {name: ports are unprivileged, field: ports, accept: [{client: 1024}], reject: [{client: 443}, {peer: 1023}, {metrics: 0}], error: greater than}
- {name: ports are ports, field: ports, accept: [{peer: 65535}], reject: [{client: 65536}, {peer: 65536}, {metrics: 65536}], error: less than}
- {name: ports differ, field: ports, accept: [{}], reject: [{client: 2380}, {metrics: 2379}, {peer: 2381}], error: the three ports must differ}
- {name: ports are immutable, field: ports, update: true, accept: [null, {client: 2379}], reject: [{client: 12379}], error: ports cannot be changed}
- {name: tls names all three, field: tls, accept: [null], reject: [{serverSecret: {name: a}}, {peerSecret: {name: a}}], error: Required value}
- {name: priority class length, field: priorityClassName, accept: [{{pad 253 "*"}}], reject: [{{pad 254 "*"}}], error: Too long}
- name: number of spread constraints
  field: topologySpreadConstraints
  accept: [[{{times 8 "{maxSkew: 1, topologyKey: #, whenUnsatisfiable: ScheduleAnyway}"}}]]
  reject: [[{{times 9 "{maxSkew: 1, topologyKey: #, whenUnsatisfiable: ScheduleAnyway}"}}]]
  error: Too many
- name: a CA's key has a length
  field: tls
  accept: [{serverSecret: {name: a}, clientSecret: {name: a}, peerSecret: {name: a}, clientCA: {name: a}, peerCA: {name: a, key: {{pad 253 "*"}} } }]
  reject:
  - {serverSecret: {name: a}, clientSecret: {name: a}, peerSecret: {name: a}, clientCA: {name: a, key: {{pad 254 "*"}} } }
  - {serverSecret: {name: a}, clientSecret: {name: a}, peerSecret: {name: a}, peerCA: {name: a, key: {{pad 254 "*"}} } }
  error: Too long
