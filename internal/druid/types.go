package druid

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Etcd has the fields that a migration acts on. All others, also those of later versions, are Unconverted.
type Etcd struct {
	Spec        Spec
	Unconverted []string
	Status      struct {
		ObservedGeneration int64                  `json:"observedGeneration"`
		LastOperation      struct{ State string } `json:"lastOperation"`
	}
}

// Spec is an Etcd's.
type Spec struct {
	Replicas          int32             `json:"replicas"`
	Labels            map[string]string `json:"labels"`
	Annotations       map[string]string `json:"annotations"`
	PriorityClassName string            `json:"priorityClassName"`
	Scheduling        struct {
		Affinity *corev1.Affinity                  `json:"affinity"`
		Spread   []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints"`
	} `json:"schedulingConstraints"`
	Shared struct {
		CompactionMode      string `json:"autoCompactionMode"`
		CompactionRetention string `json:"autoCompactionRetention"`
	} `json:"sharedConfig"`
	Etcd   server `json:"etcd"`
	Backup backup `json:"backup"`

	// What these have come to is read from the StatefulSet.
	Selector            json.RawMessage `json:"selector"`
	StorageCapacity     json.RawMessage `json:"storageCapacity"`
	StorageClass        json.RawMessage `json:"storageClass"`
	VolumeClaimTemplate json.RawMessage `json:"volumeClaimTemplate"`

	// These stop a migration.
	RunAsRoot        bool   `json:"runAsRoot"`
	MemberNamePrefix string `json:"memberNamePrefix"`
}

type server struct {
	Quota         *resource.Quantity           `json:"quota"`
	Metrics       string                       `json:"metrics"`
	Resources     *corev1.ResourceRequirements `json:"resources"`
	ClientPort    v1beta1.UnprivilegedPort     `json:"clientPort"`
	PeerPort      v1beta1.UnprivilegedPort     `json:"serverPort"`
	DefragCron    v1beta1.CronSchedule         `json:"defragmentationSchedule"`
	DefragTimeout metav1.Duration              `json:"etcdDefragTimeout"`
	ClientService v1beta1.ExtraMetadata        `json:"clientService"`
	ClientTLS     tlsConfig                    `json:"clientUrlTls"`
	PeerTLS       tlsConfig                    `json:"peerUrlTls"`

	// These stop a migration.
	MorePeerURLs []json.RawMessage `json:"additionalAdvertisePeerURLs"`
	Bootstrap    json.RawMessage   `json:"bootstrapWithExistingCluster"`
}

// A reference's namespace means nothing, since etcd-druid mounts the Secret by its name.
type tlsConfig struct {
	CA struct {
		corev1.SecretReference `json:",inline"`
		DataKey                string `json:"dataKey"`
	} `json:"tlsCASecretRef"`
	Server corev1.SecretReference `json:"serverTLSSecretRef"`
	Client corev1.SecretReference `json:"clientTLSSecretRef"`
}

type backup struct {
	Store       *Store               `json:"store"`
	Schedule    v1beta1.CronSchedule `json:"fullSnapshotSchedule"`
	Timeout     metav1.Duration      `json:"etcdSnapshotTimeout"`
	Period      *metav1.Duration     `json:"deltaSnapshotPeriod"`
	MemoryLimit *resource.Quantity   `json:"deltaSnapshotMemoryLimit"`
	KeepDeltas  metav1.Duration      `json:"deltaSnapshotRetentionPeriod"`
	Retention   string               `json:"garbageCollectionPolicy"`
	MaxBackups  int32                `json:"maxBackupsLimitBasedGC"`
	Compression struct {
		Enabled bool                `json:"enabled"`
		Policy  v1beta1.Compression `json:"policy"`
	} `json:"compression"`
}

// Store is where an Etcd's backups go.
type Store struct {
	Provider  string                 `json:"provider"`
	Container string                 `json:"container"`
	Prefix    string                 `json:"prefix"`
	Endpoint  string                 `json:"endpointOverride"`
	Secret    corev1.SecretReference `json:"secretRef"`
}

// Parse reads one.
func Parse(object *unstructured.Unstructured) (etcd Etcd, _ error) {
	spec, specErr := json.Marshal(object.Object["spec"])
	status, statusErr := json.Marshal(object.Object["status"])
	unknown, err := kjson.UnmarshalStrict(spec, &etcd.Spec, kjson.DisallowUnknownFields)
	for _, problem := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](problem); ok {
			etcd.Unconverted = append(etcd.Unconverted, field.FieldPath())
		}
	}
	if err := cmp.Or(specErr, statusErr, err, json.Unmarshal(status, &etcd.Status)); err != nil {
		return etcd, fmt.Errorf("reading the Etcd: %w", err)
	}
	return etcd, nil
}

// Secrets names those on which etcd-druid puts its finalizer.
func Secrets(object *unstructured.Unstructured) (names []string) {
	paths := [][]string{{"backup", "store", "secretRef"}}
	for _, ref := range []string{"tlsCASecretRef", "serverTLSSecretRef", "clientTLSSecretRef"} {
		paths = append(paths, []string{"etcd", "clientUrlTls", ref}, []string{"etcd", "peerUrlTls", ref}, []string{"backup", "tls", ref})
	}
	for _, path := range paths {
		if name, _, _ := unstructured.NestedString(object.Object, slices.Concat([]string{"spec"}, path, []string{"name"})...); name != "" {
			names = append(names, name)
		}
	}
	return names
}
