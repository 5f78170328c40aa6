---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: control-plane-operator
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - holdfast-control-plane-operator
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdbackups
  - hostedcontrolplanes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdbackups/status
  - hcpetcdclusters/status
  - hostedcontrolplanes/status
  verbs:
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdclusters
  verbs:
  - create
  - get
  - list
  - update
  - watch
- apiGroups:
  - hypershift.openshift.io
  resourceNames:
  - etcd
  resources:
  - hcpetcdclusters
  verbs:
  - delete
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedcontrolplanes/finalizers
  verbs:
  - update
