---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hypershift-operator
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - namespaces
  - secrets
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/eviction
  verbs:
  - create
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - create
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - control-plane-operator
  resources:
  - serviceaccounts
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - list
  - watch
- apiGroups:
  - apps
  resourceNames:
  - control-plane-operator
  resources:
  - deployments
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resourceNames:
  - kube-apiserver
  - kube-controller-manager
  resources:
  - deployments
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - watch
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
  - delete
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
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdbackups/status
  - hcpetcdclusters/status
  - hcpetcdrestores/status
  - hostedclustergroups/status
  - hostedclusters/status
  - hostedcontrolplanes/status
  verbs:
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdclusters
  verbs:
  - create
  - delete
  - get
  - list
  - patch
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
  - hcpetcdclusters/finalizers
  - hostedcontrolplanes/finalizers
  verbs:
  - update
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdrestores
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedclustergroups
  verbs:
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedclusters
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedcontrolplanes
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  - roles
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - control-plane-operator
  resources:
  - rolebindings
  - roles
  verbs:
  - delete
  - get
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hypershift-operator
  namespace: EtcdDruidMigration
rules:
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - patch
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - delete
  - list
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - delete
  - list
- apiGroups:
  - druid.gardener.cloud
  resources:
  - etcds
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - druid.gardener.cloud
  resources:
  - etcds/finalizers
  verbs:
  - update
- apiGroups:
  - druid.gardener.cloud
  resources:
  - etcds/status
  verbs:
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdclusters
  verbs:
  - create
  - delete
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  - roles
  verbs:
  - delete
  - list
