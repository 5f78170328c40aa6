// Package hcpetcdcluster runs each managed etcd in the namespace, and reports on every etcd.
package hcpetcdcluster

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=get;list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=secrets;configmaps;services,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=list;watch;patch
// +kubebuilder:rbac:groups="",resources=pods/eviction,verbs=create
// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups=networking.k8s.io,resources=networkpolicies,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// A pod is created only as a dry run, to see that it would be admitted.
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch;create;delete

// Where owner references are enforced, as on OpenShift, setting one takes these.
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters/finalizers,verbs=update
// +kubebuilder:rbac:groups="",resources=secrets;configmaps;services,verbs=delete
// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=delete
// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=delete
// +kubebuilder:rbac:groups=networking.k8s.io,resources=networkpolicies,verbs=delete
