// Package migration takes an etcd over from Gardener's etcd-druid, or hands it back. Rolling the members is not its
// work: once it has given their StatefulSet to an HCPEtcdCluster, they are only out of date.
package migration

// A rule's "namespace" is the gate that it belongs to. Only an operator with a migration to do is given these.

// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=druid.gardener.cloud,resources=etcds,verbs=list;patch
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=druid.gardener.cloud,resources=etcds/status,verbs=patch
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=druid.gardener.cloud,resources=etcds/finalizers,verbs=update
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=create;patch;delete
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups="",resources=persistentvolumeclaims,verbs=get;update;delete
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups="",resources=secrets,verbs=patch
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups="",resources=serviceaccounts,verbs=list;delete
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=coordination.k8s.io,resources=leases,verbs=list;delete
// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=list;delete
