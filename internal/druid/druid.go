// Package druid reads the Etcd objects of Gardener's etcd-druid, and turns them into Holdfast's terms.
package druid

import (
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Kind and Resource are those of an Etcd.
var (
	Kind     = schema.GroupVersionKind{Group: "druid.gardener.cloud", Version: "v1alpha1", Kind: "Etcd"}
	Resource = Kind.GroupVersion().WithResource("etcds")
)

const (
	// Finalizer is the one under which etcd-druid deletes the StatefulSet by its name, whoever owns that. It is on the
	// Secrets that an Etcd names too.
	Finalizer = "druid.gardener.cloud/etcd-druid"
	// SuspendAnnotation keeps etcd-druid from changing an Etcd's parts, and from adding Finalizer again.
	SuspendAnnotation = "druid.gardener.cloud/suspend-etcd-spec-reconcile"
	// UnprotectAnnotation has its webhook let others change them.
	UnprotectAnnotation = "druid.gardener.cloud/disable-etcd-component-protection"

	// BegunAnnotation is on an Etcd from before Holdfast's first change until it has undone its last. It keeps the
	// control-plane-operator there when the request is taken back.
	BegunAnnotation = "hypershift.openshift.io/migration-begun"
)

// The values of v1beta1.MigrateAnnotation.
const (
	Migrate = "true"
	DryRun  = "dry-run"
)

// Request is what the user asks of an Etcd, or empty.
func Request(etcd metav1.Object) string {
	if value := strings.ToLower(strings.TrimSpace(etcd.GetAnnotations()[v1beta1.MigrateAnnotation])); value != "false" {
		return value
	}
	return ""
}

// Concerns reports whether a control-plane-operator has anything to do for an Etcd.
func Concerns(etcd metav1.Object) bool {
	return Request(etcd) != "" || etcd.GetAnnotations()[BegunAnnotation] != ""
}

// Absent reports whether an error says that the API server does not know the kind.
func Absent(err error) bool { return meta.IsNoMatchError(err) || apierrors.IsNotFound(err) }
