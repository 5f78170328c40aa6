package kubestore

import (
	"cmp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Transient reports whether all objects of a resource are the cluster's own notes on what is running.
func Transient(resource schema.GroupResource) bool {
	return slices.Contains([]string{
		"events", "nodes", "leases.coordination.k8s.io", "leasecandidates.coordination.k8s.io", "ipaddresses.networking.k8s.io", "csinodes.storage.k8s.io",
		"csistoragecapacities.storage.k8s.io", "volumeattachments.storage.k8s.io", "resourceslices.resource.k8s.io",
		"certificatesigningrequests.certificates.k8s.io", "storageversions.internal.apiserver.k8s.io",
	}, resource.String())
}

// Derived tells from its metadata whether a controller or the API server makes an object again.
func Derived(ref Ref, metadata metav1.ObjectMeta) bool {
	switch ref.Resource.String() {
	case "secrets", "persistentvolumeclaims", "persistentvolumes":
		return false // Their controller would make new ones, without the data.
	case "configmaps":
		return ref.Name == "kube-root-ca.crt" || ref.Namespace == metav1.NamespaceSystem &&
			(ref.Name == "extension-apiserver-authentication" || ref.Name == "kube-apiserver-legacy-service-account-token-tracking")
	case "services", "endpoints", "endpointslices.discovery.k8s.io", "servicecidrs.networking.k8s.io":
		if ref.Name == "kubernetes" && cmp.Or(ref.Namespace, metav1.NamespaceDefault) == metav1.NamespaceDefault {
			return true
		}
	case "priorityclasses.scheduling.k8s.io":
		return strings.HasPrefix(ref.Name, "system-")
	}
	return metav1.GetControllerOfNoCopy(&metadata) != nil || metadata.Labels["kubernetes.io/bootstrapping"] == "rbac-defaults" ||
		metadata.Labels["kube-aggregator.kubernetes.io/automanaged"] != "" || metadata.Annotations["apf.kubernetes.io/autoupdate-spec"] == "true"
}

// Needless tells from its content whether an object is made again, or has done its work and would do it once more.
// service finds the Service of the same name, or nil.
func Needless(ref Ref, object *unstructured.Unstructured, service func() *unstructured.Unstructured) bool {
	status := section(object, "status")
	switch ref.Resource.String() {
	case "endpoints":
		// Those of a Service without a selector were written by hand.
		of := service()
		return of == nil || len(section(of, "spec", "selector")) > 0
	case "serviceaccounts":
		return ref.Name == "default" && len(object.GetLabels())+len(object.GetAnnotations()) == 0 &&
			object.Object["imagePullSecrets"] == nil && object.Object["automountServiceAccountToken"] == nil
	case "pods":
		return status["phase"] == string(corev1.PodSucceeded) || status["phase"] == string(corev1.PodFailed)
	case "jobs.batch":
		var job batchv1.JobStatus
		return runtime.DefaultUnstructuredConverter.FromUnstructured(status, &job) == nil && slices.ContainsFunc(job.Conditions, func(c batchv1.JobCondition) bool {
			return (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue
		})
	}
	return false
}
