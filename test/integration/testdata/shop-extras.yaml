# What extract must treat apart.
apiVersion: v1
kind: Service
metadata: {name: chosen, namespace: shop}
spec: {type: NodePort, clusterIP: 10.96.0.77, ports: [{port: 80, nodePort: 30077}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: odd, namespace: shop}
data: {control: "it\u0080\u0099s\u0085\n", "on": "1e3", indented: "\n  a\n\tb", "null": "~"}
---
apiVersion: v1
kind: Endpoints
metadata: {name: chosen, namespace: shop}
subsets: [{addresses: [{ip: 192.0.2.7}], ports: [{port: 80}]}]
---
apiVersion: v1
kind: Service
metadata: {name: headless, namespace: shop}
spec: {clusterIP: None}
---
apiVersion: v1
kind: Endpoints
metadata: {name: web, namespace: shop}
---
apiVersion: batch/v1
kind: Job
metadata: {name: pending, namespace: shop}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: c, image: example.com/c}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: owned
  namespace: shop
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: stale-uid, controller: true}]
spec: {serviceAccountName: web, containers: [{name: c, image: example.com/c}]}
---
apiVersion: v1
kind: Secret
metadata:
  name: generated
  namespace: shop
  ownerReferences: [{apiVersion: shop.example.com/v1, kind: Coupon, name: spring, uid: stale-uid, controller: true}]
stringData: {code: hunter3}
---
apiVersion: v1
kind: Event
metadata: {name: noise, namespace: shop}
involvedObject: {namespace: shop, kind: Pod, name: owned}
