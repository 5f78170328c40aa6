// Package backuppolicy carries out each HCPEtcdCluster's backupPolicy. It runs the recorder and prunes in this process,
// asks for snapshots with HCPEtcdBackups, and leaves drills and folds to Jobs.
package backuppolicy

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups="",resources=pods;configmaps,verbs=list;watch
