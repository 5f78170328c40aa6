package kubestore

import (
	"encoding/json"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Strip leaves of an object what a client may send to create it anew. It returns anything that the user should know.
func Strip(ref Ref, object *unstructured.Unstructured) (warning string) {
	switch ref.Resource.String() {
	case "services":
		stripService(object)
	case "jobs.batch":
		stripJob(object)
	case "pods":
		if !setByClient(object, "f:nodeName") {
			delete(section(object, "spec"), "nodeName")
		}
		delete(section(object, "spec"), "ephemeralContainers")
	case "persistentvolumes":
		drop(section(object, "spec", "claimRef"), "uid", "resourceVersion")
	case "persistentvolumeclaims":
		// Without the volume's name it would be given a new, empty one, and look restored.
		if volume, named := section(object, "spec")["volumeName"]; named {
			warning = fmt.Sprintf("it stays Pending until the volume %v exists and is free, or spec.volumeName is taken out for an empty one", volume)
		}
	case "secrets":
		if object.Object["type"] == string(corev1.SecretTypeServiceAccountToken) {
			delete(object.Object, "data") // The token is bound to the old UIDs. A controller makes a new one.
		}
	}
	metadata := section(object, "metadata")
	drop(metadata, "uid", "resourceVersion", "generation", "selfLink", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
		"managedFields", "ownerReferences")
	drop(section(object, "metadata", "annotations"), corev1.LastAppliedConfigAnnotation, corev1.ServiceAccountUIDKey, "deployment.kubernetes.io/revision",
		appsv1.DeprecatedTemplateGeneration, "pv.kubernetes.io/bind-completed", "pv.kubernetes.io/bound-by-controller", "volume.kubernetes.io/selected-node")
	if len(section(object, "metadata", "annotations")) == 0 {
		delete(metadata, "annotations")
	}
	finalizers := slices.DeleteFunc(object.GetFinalizers(), func(f string) bool {
		return f == metav1.FinalizerDeleteDependents || f == metav1.FinalizerOrphanDependents
	})
	if delete(metadata, "finalizers"); len(finalizers) > 0 {
		object.SetFinalizers(finalizers)
	}
	delete(object.Object, "status")
	return warning
}

func drop(fields map[string]any, names ...string) {
	for _, name := range names {
		delete(fields, name)
	}
}

// setByClient tells a field of the spec that someone chose from one that was allocated, which has no manager. The path is
// in the form of managed fields.
func setByClient(object *unstructured.Unstructured, path ...string) bool {
	return slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		var managed unstructured.Unstructured
		return entry.FieldsV1 != nil && json.Unmarshal([]byte(entry.FieldsV1.String()), &managed.Object) == nil && section(&managed, append([]string{"f:spec"}, path...)...) != nil
	})
}

func stripService(service *unstructured.Unstructured) {
	spec := section(service, "spec")
	if spec["clusterIP"] != corev1.ClusterIPNone && !setByClient(service, "f:clusterIP") && !setByClient(service, "f:clusterIPs") {
		drop(spec, "clusterIP", "clusterIPs")
	}
	if !setByClient(service, "f:healthCheckNodePort") {
		delete(spec, "healthCheckNodePort")
	}
	ports, _ := spec["ports"].([]any)
	for _, port := range ports {
		if fields, _ := port.(map[string]any); !setByClient(service, "f:ports", fmt.Sprintf(`k:{"port":%v,"protocol":"%v"}`, fields["port"], fields["protocol"]), "f:nodePort") {
			delete(fields, "nodePort")
		}
	}
}

// Serve gives a custom resource a version that its CRD serves, and reports false if it would take a webhook.
func Serve(object *unstructured.Unstructured, crd *apiextensionsv1.CustomResourceDefinition) bool {
	kind := object.GroupVersionKind()
	served := slices.DeleteFunc(slices.Clone(crd.Spec.Versions), func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Served })
	if slices.ContainsFunc(served, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == kind.Version }) {
		return true
	}
	if len(served) == 0 || crd.Spec.Conversion != nil && crd.Spec.Conversion.Strategy != apiextensionsv1.NoneConverter {
		return false
	}
	kind.Version = served[max(0, slices.IndexFunc(served, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage }))].Name
	object.SetGroupVersionKind(kind)
	return true
}

// stripJob takes out the selector that the API server made from the Job's UID.
func stripJob(job *unstructured.Unstructured) {
	if spec := section(job, "spec"); spec["manualSelector"] != true {
		delete(spec, "selector")
		drop(section(job, "metadata", "labels"), "controller-uid", batchv1.ControllerUidLabel)
		drop(section(job, "spec", "template", "metadata", "labels"), "controller-uid", batchv1.ControllerUidLabel)
	}
}

// An object must be there before those that need it. Webhooks and aggregated APIs come last, since until their pods run
// they would refuse the rest.
var (
	first = []string{
		"namespaces", CRDs.String(), "priorityclasses.scheduling.k8s.io", "runtimeclasses.node.k8s.io", "storageclasses.storage.k8s.io", "limitranges",
		"networkpolicies.networking.k8s.io", "serviceaccounts", "clusterroles.rbac.authorization.k8s.io", "roles.rbac.authorization.k8s.io",
		"clusterrolebindings.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io", "secrets", "configmaps", "persistentvolumes",
		"persistentvolumeclaims", "services",
	}
	last = []string{
		"resourcequotas", apiServices.String(), "validatingadmissionpolicybindings.admissionregistration.k8s.io",
		"mutatingwebhookconfigurations.admissionregistration.k8s.io", "validatingwebhookconfigurations.admissionregistration.k8s.io",
	}
)

// Rank orders resources for kubectl apply.
func Rank(resource schema.GroupResource) int {
	if i := slices.Index(first, resource.String()); i >= 0 {
		return i
	}
	return len(first) + 1 + slices.Index(last, resource.String())
}
