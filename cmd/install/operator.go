package install

import (
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/rbac"
)

// OperatorName names the hypershift-operator's Deployment, ServiceAccount, roles, bindings and Lease.
const OperatorName = "holdfast-hypershift-operator"

const healthPort = 8081

func operatorObjects(opts options) []runtime.Object {
	clusterWide := metav1.ObjectMeta{Name: OperatorName}
	namespaced := metav1.ObjectMeta{Name: OperatorName, Namespace: opts.namespace}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: OperatorName, Namespace: opts.namespace}}
	return []runtime.Object{
		&corev1.Namespace{
			TypeMeta: typeMeta(corev1.SchemeGroupVersion, "Namespace"),
			Name:     opts.namespace, Labels: map[string]string{
				"pod-security.kubernetes.io/enforce": "restricted",
				"pod-security.kubernetes.io/warn":    "restricted",
			},
		},
		&corev1.ServiceAccount{TypeMeta: typeMeta(corev1.SchemeGroupVersion, "ServiceAccount"), ObjectMeta: namespaced},
		&rbacv1.ClusterRole{
			TypeMeta: typeMeta(rbacv1.SchemeGroupVersion, "ClusterRole"), ObjectMeta: clusterWide,
			Rules: rbac.HypershiftOperator(opts.features),
		},
		&rbacv1.ClusterRoleBinding{
			TypeMeta: typeMeta(rbacv1.SchemeGroupVersion, "ClusterRoleBinding"), ObjectMeta: clusterWide,
			RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: OperatorName}, Subjects: subjects,
		},
		&rbacv1.Role{
			TypeMeta: typeMeta(rbacv1.SchemeGroupVersion, "Role"), ObjectMeta: namespaced,
			Rules: leaderElectionRules(),
		},
		&rbacv1.RoleBinding{
			TypeMeta: typeMeta(rbacv1.SchemeGroupVersion, "RoleBinding"), ObjectMeta: namespaced,
			RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: OperatorName}, Subjects: subjects,
		},
		operatorDeployment(namespaced, opts),
	}
}

func leaderElectionRules() []rbacv1.PolicyRule {
	group, leases := []string{coordinationv1.GroupName}, []string{"leases"}
	return []rbacv1.PolicyRule{
		// RBAC cannot limit a create by name.
		{APIGroups: group, Resources: leases, Verbs: []string{"create"}},
		{APIGroups: group, Resources: leases, ResourceNames: []string{OperatorName}, Verbs: []string{"get", "update"}},
		{APIGroups: []string{corev1.GroupName}, Resources: []string{"events"}, Verbs: []string{"create", "patch"}},
	}
}

func operatorDeployment(meta metav1.ObjectMeta, opts options) *appsv1.Deployment {
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/name": OperatorName}}
	return &appsv1.Deployment{
		TypeMeta: typeMeta(appsv1.SchemeGroupVersion, "Deployment"), ObjectMeta: meta,
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: selector,
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: selector.MatchLabels},
				Spec: corev1.PodSpec{
					ServiceAccountName: OperatorName,
					// The user ID is left to the image, or to OpenShift, which assigns its own.
					SecurityContext: &corev1.PodSecurityContext{
						RunAsNonRoot:   new(true),
						SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
					},
					TopologySpreadConstraints: []corev1.TopologySpreadConstraint{{
						MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: selector,
					}},
					Containers: []corev1.Container{operatorContainer(opts)},
				},
			},
		},
	}
}

func operatorContainer(opts options) corev1.Container {
	probe := func(path string) *corev1.Probe {
		return &corev1.Probe{
			HTTPGet:        &corev1.HTTPGetAction{Path: path, Port: intstr.FromInt32(healthPort)},
			TimeoutSeconds: 5,
		}
	}
	c := podspec.Container("hypershift-operator", opts.image, "10m", "128Mi")
	c.ImagePullPolicy = "" // Kubernetes then pulls the tag "latest" anew.
	c.Command, c.Args = []string{"/usr/local/bin/hypershift-operator"}, append(opts.features.Args(), "--control-plane-operator-image="+opts.image)
	c.Env = []corev1.EnvVar{podspec.Field("POD_NAMESPACE", "metadata.namespace"), podspec.Field("POD_NAME", "metadata.name")}
	c.LivenessProbe, c.ReadinessProbe = probe("/healthz"), probe("/readyz")
	podspec.ServeMetrics(&c)
	return c
}
