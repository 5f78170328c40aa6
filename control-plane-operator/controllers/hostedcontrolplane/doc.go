// Package hostedcontrolplane makes the parts of a HostedControlPlane, and gathers their status.
package hostedcontrolplane

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes,verbs=get;list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups="",resources=secrets;services,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch;create
// +kubebuilder:rbac:groups=apps,resources=deployments,resourceNames=kube-apiserver;kube-controller-manager,verbs=get;update
// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Where owner references are enforced, as on OpenShift, setting one takes these.
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes/finalizers,verbs=update
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,resourceNames=etcd,verbs=delete
// +kubebuilder:rbac:groups=apps,resources=deployments,resourceNames=kube-apiserver;kube-controller-manager,verbs=delete
