package kubestore

import (
	"errors"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// Resources that are treated apart.
var (
	Namespaces  = corev1.Resource("namespaces")
	Secrets     = corev1.Resource("secrets")
	CRDs        = apiextensionsv1.Resource("customresourcedefinitions")
	apiServices = schema.GroupResource{Group: "apiregistration.k8s.io", Resource: "apiservices"}
)

var scheme = sync.OnceValue(func() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(errors.Join(clientgoscheme.AddToScheme(s), apiextensions.AddToScheme(s), apiextensionsv1beta1.AddToScheme(s), apiextensionsv1.AddToScheme(s)))
	return s
})

// spelling is what kubectl takes for a resource. A category stands for others too.
type spelling struct {
	resource          schema.GroupResource
	names, categories []string
}

// builtins are by their plurals.
var builtins = sync.OnceValue(func() map[string]spelling {
	all := map[string]spelling{}
	add := func(resource schema.GroupResource, singular string) {
		s := spelling{resource: resource, names: append(strings.Fields(shortNames[resource.Resource]), resource.Resource, singular)}
		if slices.Contains(categoryAll, resource.Resource) {
			s.categories = []string{"all"}
		}
		all[resource.Resource] = s
	}
	add(apiServices, "apiservice")
	known := scheme().AllKnownTypes()
	for kind := range known {
		// These two groups are other names for resources that are stored under their first.
		if known[kind.GroupVersion().WithKind(kind.Kind+"List")] != nil && kind.Group != "extensions" && kind.Group != "events.k8s.io" && kind.Kind != "APIGroup" {
			plural, singular := meta.UnsafeGuessKindToResource(kind)
			add(plural.GroupResource(), singular.Resource)
		}
	}
	return all
})

// An API server tells short names and categories only through discovery.
var (
	shortNames = map[string]string{
		"certificatesigningrequests": "csr", "configmaps": "cm", "cronjobs": "cj", "customresourcedefinitions": "crd crds", "daemonsets": "ds",
		"deployments": "deploy", "endpoints": "ep", "events": "ev", "horizontalpodautoscalers": "hpa", "ingresses": "ing", "ipaddresses": "ip",
		"limitranges": "limits", "namespaces": "ns", "networkpolicies": "netpol", "nodes": "no", "persistentvolumeclaims": "pvc",
		"persistentvolumes": "pv", "poddisruptionbudgets": "pdb", "pods": "po", "priorityclasses": "pc", "replicasets": "rs",
		"replicationcontrollers": "rc", "resourcequotas": "quota", "serviceaccounts": "sa", "services": "svc", "statefulsets": "sts",
		"storageclasses": "sc", "volumeattributesclasses": "vac",
	}
	categoryAll = []string{"cronjobs", "daemonsets", "deployments", "horizontalpodautoscalers", "jobs", "pods", "replicasets", "replicationcontrollers", "services", "statefulsets"}
)
