package naming

import (
	"strconv"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// maxStatefulSet leaves room for the hash that Kubernetes adds to a StatefulSet's name in a label.
const maxStatefulSet = 52

const (
	// InstanceLabel holds Etcd.Name on each of a managed etcd's parts.
	InstanceLabel = "app.kubernetes.io/instance"
	// EtcdClientLabel holds Etcd.Name on a pod that must have loaded that etcd's CA before its members change to it.
	EtcdClientLabel = "hypershift.openshift.io/etcd-client"
	// EtcdCredentialsAnnotation is the hash of the certificates that such a pod was started with.
	EtcdCredentialsAnnotation = "hypershift.openshift.io/etcd-credentials"
	// BackupPolicyLabel holds Etcd.Name on what its backup policy makes.
	BackupPolicyLabel = "hypershift.openshift.io/backup-policy"
	// RestoreLabel holds Etcd.Name on what a restore of it makes.
	RestoreLabel = "hypershift.openshift.io/restore"
	// FinalFlushFinalizer keeps an HCPEtcdCluster until its last changes are stored.
	FinalFlushFinalizer = "hypershift.openshift.io/final-flush"
	// HeldAnnotation is on an HCPEtcdCluster whose members are still etcd-druid's. They are watched and backed up, and no more.
	HeldAnnotation = "hypershift.openshift.io/held-for-migration"
	// MigratingAnnotation is on one that came from etcd-druid, until the migration has ended and the Etcd has gone.
	MigratingAnnotation = "hypershift.openshift.io/migrating"
	// EtcdClusterIDAnnotation says that a volume, or an object's predecessor, has held that etcd cluster.
	EtcdClusterIDAnnotation = "hypershift.openshift.io/etcd-cluster-id"
)

// Etcd names the parts of a managed etcd.
type Etcd struct {
	Namespace string
	// Name is the StatefulSet's, and starts every other: the HCPEtcdCluster's own, with a hash if that will not do.
	Name string
	// Volume names the members' volume claim template, and Druid says that etcd-druid has laid them out.
	Volume string
	Druid  bool
}

// EtcdOf returns the names for an HCPEtcdCluster.
func EtcdOf(cluster *v1beta1.HCPEtcdCluster) Etcd {
	name := cluster.GetName()
	if len(name) > maxStatefulSet || len(validation.IsDNS1035Label(name)) > 0 {
		name = hashed("etcd-"+name, name, maxStatefulSet)
	}
	names := Etcd{Namespace: cluster.Namespace, Name: name, Volume: "data"}
	if managed := cluster.Spec.Managed; managed != nil && managed.EtcdDruidLayout.VolumeClaimTemplate != "" {
		names.Volume, names.Druid = managed.EtcdDruidLayout.VolumeClaimTemplate, true
	}
	return names
}

// Selector matches the members' pods.
func (e Etcd) Selector() labels.Set {
	if e.Druid {
		return labels.Set{"app.kubernetes.io/name": e.Name, "app.kubernetes.io/part-of": e.Name, "app.kubernetes.io/component": "etcd-statefulset", "app.kubernetes.io/managed-by": "etcd-druid"}
	}
	return e.Labels()
}

// Labels are those of the other parts.
func (e Etcd) Labels() labels.Set {
	return labels.Set{"app.kubernetes.io/name": "etcd", InstanceLabel: e.Name, "app.kubernetes.io/managed-by": "holdfast"}
}

// ClientService leads to the ready members.
func (e Etcd) ClientService() string { return e.Name + "-client" }

// PeerService gives each member its DNS name.
func (e Etcd) PeerService() string { return e.Name + "-peer" }

// Record is the ConfigMap of what the operator must remember.
func (e Etcd) Record() string { return e.Name + "-state" }

// IssuerSecret holds the CAs that Holdfast made, and their newest certificates. No pod mounts it.
func (e Etcd) IssuerSecret() string { return e.Name + "-issuer-pki" }

// MemberSecret holds the certificates that are in use.
func (e Etcd) MemberSecret() string { return e.Name + "-member-pki" }

// ClientSecret holds ca.crt, tls.crt and tls.key for clients.
func (e Etcd) ClientSecret() string { return e.Name + "-client-pki" }

// Job names the Job of a drill or a fold, and the Secret of its task.
func (e Etcd) Job() string { return e.Name + "-backup-job" }

// IdentitiesSecret holds every private key that has been named for reading backups.
func (e Etcd) IdentitiesSecret() string { return e.Name + "-backup-identities" }

// ClientHost is the DNS name of ClientService.
func (e Etcd) ClientHost() string { return e.ClientService() + "." + e.Namespace + ".svc" }

// Pod names a member and its pod.
func (e Etcd) Pod(ordinal int) string { return e.Name + "-" + strconv.Itoa(ordinal) }

// Claim names a member's PersistentVolumeClaim.
func (e Etcd) Claim(ordinal int) string { return e.Volume + "-" + e.Pod(ordinal) }

// Host is the DNS name of a pod.
func (e Etcd) Host(pod string) string {
	return pod + "." + e.PeerService() + "." + e.Namespace + ".svc"
}

// URL is a pod's address for TLS on a port.
func (e Etcd) URL(pod string, port int32) string {
	return "https://" + e.Host(pod) + ":" + strconv.Itoa(int(port))
}

// EtcdClaimKey holds NAMESPACE/NAME of the HostedCluster that an external etcd serves. It goes by name, so that a
// HostedCluster that is made anew gets its etcd back.
const EtcdClaimKey = "/holdfast/claim"
