package druid

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
)

// Conversion is an Etcd in Holdfast's terms, without etcd's version.
type Conversion struct {
	Spec v1beta1.EtcdSpec
	// Notes say what will differ. Refusals say why the migration would be unsafe.
	Notes    []string
	Refusals []error
}

func (c *Conversion) refuseIf(unsafe bool, format string, args ...any) {
	if unsafe {
		c.Refusals = append(c.Refusals, fmt.Errorf(format, args...))
	}
}

// Convert spells out etcd-druid's defaults where they differ from Holdfast's. credentials is the data of the store's Secret.
func Convert(etcd Etcd, set *appsv1.StatefulSet, credentials map[string][]byte) (c Conversion) {
	spec, server := etcd.Spec, etcd.Spec.Etcd
	if len(etcd.Unconverted) > 0 {
		c.Notes = append(c.Notes, "These settings have no equivalent: "+strings.Join(etcd.Unconverted, ", ")+".")
	}
	c.refuseIf(spec.Replicas == 0, "it has no members, so it cannot be backed up: raise its replicas")
	c.refuseIf(spec.RunAsRoot, "runAsRoot: Holdfast's members could not open root's files")
	c.refuseIf(spec.MemberNamePrefix != "", "memberNamePrefix: Holdfast names each member as its pod")
	c.refuseIf(len(server.MorePeerURLs) > 0 || server.Bootstrap != nil, "additionalAdvertisePeerURLs and bootstrapWithExistingCluster: members outside the StatefulSet would be cut off")
	c.refuseIf(server.ClientTLS.Server.Name == "" || server.PeerTLS.Server.Name == "", "Holdfast's members speak only TLS: have etcd-druid turn on clientUrlTls and peerUrlTls")
	if spec.Replicas == 1 {
		c.Notes = append(c.Notes, "Its one member is away while it restarts.")
	}
	managed := &v1beta1.ManagedEtcdSpec{
		Replicas: &spec.Replicas, Quota: cmp.Or(server.Quota, new(resource.MustParse("8Gi"))), Metrics: v1beta1.BasicEtcdMetrics, Resources: server.Resources,
		Ports:             v1beta1.EtcdPorts{Client: server.ClientPort, Peer: server.PeerPort},
		AutoCompaction:    compactionOf(spec),
		Defragmentation:   v1beta1.EtcdDefragmentation{Schedule: c.cron("defragmentationSchedule", server.DefragCron), TimeoutSeconds: seconds(server.DefragTimeout, 15*time.Minute)},
		PriorityClassName: spec.PriorityClassName, Affinity: spec.Scheduling.Affinity, TopologySpreadConstraints: spec.Scheduling.Spread,
		PodMetadata: v1beta1.ExtraMetadata{Labels: spec.Labels, Annotations: spec.Annotations}, ClientServiceMetadata: server.ClientService,
		TLS: v1beta1.ManagedEtcdTLS{
			ServerSecret: v1beta1.SecretReference{Name: server.ClientTLS.Server.Name}, ClientSecret: v1beta1.SecretReference{Name: server.ClientTLS.Client.Name},
			PeerSecret: v1beta1.SecretReference{Name: server.PeerTLS.Server.Name}, ClientCA: server.ClientTLS.authority(), PeerCA: server.PeerTLS.authority(),
		},
	}
	if server.Metrics == "extensive" {
		managed.Metrics = v1beta1.ExtensiveEtcdMetrics
	}
	claims := set.Spec.VolumeClaimTemplates
	if c.refuseIf(len(claims) != 1, "its StatefulSet has %d volume claim templates", len(claims)); len(claims) == 1 {
		managed.EtcdDruidLayout.VolumeClaimTemplate = claims[0].Name
		managed.Storage.PersistentVolume = v1beta1.PersistentVolumeEtcdStorageSpec{Size: claims[0].Spec.Resources.Requests.Storage(), StorageClassName: claims[0].Spec.StorageClassName}
	}
	c.Spec = v1beta1.EtcdSpec{ManagementType: v1beta1.Managed, Managed: managed}
	if spec.Backup.Store == nil {
		c.Notes = append(c.Notes, "It has no backup store, so no backup is taken before or after.")
	} else {
		c.Spec.BackupPolicy = c.policy(spec.Backup, credentials)
	}
	return c
}

func (t tlsConfig) authority() v1beta1.CAReference {
	return v1beta1.CAReference{Name: t.CA.Name, Key: cmp.Or(t.CA.DataKey, "ca.crt")}
}

func compactionOf(spec Spec) v1beta1.EtcdAutoCompaction {
	retention := cmp.Or(spec.Shared.CompactionRetention, "30m")
	if spec.Shared.CompactionMode == "revision" {
		return v1beta1.EtcdAutoCompaction{Mode: v1beta1.RevisionCompaction, Retention: retention}
	}
	if _, err := strconv.Atoi(retention); err == nil {
		retention += "h" // As etcd takes it.
	}
	return v1beta1.EtcdAutoCompaction{Mode: v1beta1.PeriodicCompaction, Retention: retention}
}

func seconds(d metav1.Duration, fallback time.Duration) int32 {
	return int32(min(math.Ceil(cmp.Or(d.Duration, fallback).Seconds()), math.MaxInt32))
}

func (c *Conversion) cron(field string, expression v1beta1.CronSchedule) v1beta1.CronSchedule {
	_, err := schedule.Parse(string(expression), time.UTC)
	c.refuseIf(expression != "" && err != nil, "%s: %w", field, err)
	return expression
}

func (c *Conversion) policy(from backup, credentials map[string][]byte) *v1beta1.EtcdBackupPolicy {
	policy := &v1beta1.EtcdBackupPolicy{
		Storage: c.storage(*from.Store, credentials), Schedule: c.cron("fullSnapshotSchedule", cmp.Or(from.Schedule, "0 * * * *")), SpreadSeconds: new(int32(0)),
		SnapshotTimeoutSeconds: seconds(from.Timeout, 15*time.Minute), Compression: "none",
		Retention: v1beta1.EtcdBackupRetention{Type: v1beta1.LimitBasedRetention, MaxBackups: cmp.Or(from.MaxBackups, 7)},
	}
	if from.Compression.Enabled {
		policy.Compression = cmp.Or(from.Compression.Policy, "gzip")
	}
	if from.Retention == string(v1beta1.ExponentialRetention) {
		policy.Retention = v1beta1.EtcdBackupRetention{Type: v1beta1.ExponentialRetention}
	}
	if keep := from.KeepDeltas.Duration; keep > 0 {
		policy.Retention.ChangeLogHours = new(int32(math.Ceil(keep.Hours())))
	}
	// A period below a second turns deltas off. Without one, Holdfast's is the shorter.
	if from.Period != nil && from.Period.Duration < time.Second {
		policy.ChangeLog.Mode = v1beta1.Disabled
	} else if from.Period != nil {
		policy.ChangeLog.IntervalSeconds = int32(min(from.Period.Duration, time.Hour).Seconds())
	}
	if limit := from.MemoryLimit; limit != nil {
		policy.ChangeLog.MemoryLimit = resource.NewQuantity(min(max(limit.Value(), 1<<20), 256<<20), resource.BinarySI)
	}
	return policy
}

// storage is a prefix beside etcd-backup-restore's, whose own is left as it is.
func (c *Conversion) storage(from Store, credentials map[string][]byte) (to v1beta1.HCPEtcdBackupStorage) {
	setting := func(key string) string { return strings.TrimSpace(string(credentials[key])) }
	prefix, secret := strings.TrimPrefix(strings.Trim(from.Prefix, "/")+"-holdfast", "-"), v1beta1.SecretReference{Name: from.Secret.Name}
	container, endpoint := cmp.Or(from.Container, setting("bucketName")), cmp.Or(from.Endpoint, setting("endpoint"))
	if endpoint != "" && !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	ca := v1beta1.CABundle(setting("trustedCaCert"))
	switch strings.ToLower(from.Provider) {
	case "s3", "aws", "stackit":
		c.refuseIf(setting("sseCustomerKey") != "", "its backups are encrypted with sseCustomerKey, which Holdfast cannot use")
		to.StorageType, to.S3 = v1beta1.S3BackupStorage, v1beta1.HCPEtcdBackupS3{
			Bucket: container, Region: setting("region"), KeyPrefix: prefix, Credentials: secret, Endpoint: endpoint, CABundle: ca, AddressingStyle: v1beta1.VirtualHostedAddressing,
		}
		if path, _ := strconv.ParseBool(setting("s3ForcePathStyle")); path {
			to.S3.AddressingStyle = v1beta1.PathAddressing
		}
	case "abs", "azure":
		if domain := setting("domain"); domain != "" {
			endpoint = cmp.Or(endpoint, "https://"+setting("storageAccount")+"."+domain)
		}
		to.StorageType, to.AzureBlob = v1beta1.AzureBlobBackupStorage, v1beta1.HCPEtcdBackupAzureBlob{
			Container: container, StorageAccount: setting("storageAccount"), KeyPrefix: prefix, Credentials: secret, Endpoint: endpoint, CABundle: ca,
		}
	default:
		c.refuseIf(true, "its backups go to the provider %q, and Holdfast stores only in S3 and ABS", from.Provider)
	}
	return to
}
