package integration

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

const clusterKMSKey = "arn:aws-us-gov:kms:us-gov-west-1:111122223333:key/cluster"

func TestBackupStatusDescribesWhatIsStored(t *testing.T) {
	p := protect(t, 1, 10<<20)
	b := p.request("first")
	p.restores(b)

	s := b.Status
	key := strings.TrimPrefix(string(s.SnapshotURL), "s3://"+s3test.Bucket+"/")
	stored := p.s3.Read(t, key)
	if s.Digest != fmt.Sprintf("sha256:%x", sha256.Sum256(stored)) || s.StoredSizeBytes != int64(len(stored)) || s.SnapshotSizeBytes < 10<<20 ||
		!strings.Contains(key, s.BackupID) || !strings.HasPrefix(s.EtcdVersion, "3.7.") || !s.StartTime.Before(s.CompletionTime) ||
		!slices.Equal(s.AgeRecipients, []hyperv1.AgeRecipient{hyperv1.AgeRecipient(p.key.Recipient)}) ||
		s.EncryptionMetadata != (hyperv1.HCPEtcdBackupEncryptionMetadata{}) {
		t.Errorf("the object has %d bytes, and the status is %+v", len(stored), s)
	}
	p.reportsUp(b, b)
	p.emits(b, hyperv1.BackupInProgressReason, hyperv1.BackupSucceededReason)

	gzipped := p.request("gzipped", func(s *hyperv1.HCPEtcdBackupSpec) { s.Compression = hyperv1.GzipCompression })
	if p.restores(gzipped); !strings.HasSuffix(string(gzipped.Status.SnapshotURL), ".gz.age") {
		t.Errorf("stored as %s", gzipped.Status.SnapshotURL)
	}

	must(t, p.cp.Client.Delete(t.Context(), p.cluster))
	must(t, p.cp.AwaitGone(t.Context(), p.cluster))
	if left, _ := p.s3.Contents(t, ""); len(left) != 4 {
		t.Errorf("after the cluster was deleted the bucket holds %q", left)
	}
}

func TestBackupsRequestedTogetherRunInTurn(t *testing.T) {
	p := protect(t, 1, 17<<20)
	reached, release := p.holdAt(isPart, false)
	first := p.request("first")
	<-reached
	second := p.request(strings.Repeat("n", 253))
	if message := awaitCondition(t, p.cp, second, hyperv1.BackupCompleted, metav1.ConditionFalse, hyperv1.BackupInProgressReason); !strings.Contains(message, "Queued") {
		t.Errorf("the second request says %q", message)
	}
	release()
	p.restores(first)
	p.restores(second)
	if second.Status.StartTime.Before(first.Status.CompletionTime) {
		t.Errorf("the second started at %v, before the first ended at %v", second.Status.StartTime, first.Status.CompletionTime)
	}
	p.reportsUp(second, second)
	p.emits(second, hyperv1.BackupSucceededReason)
}

func TestBackupWorksWithAMemberDownAndWaitsForQuorum(t *testing.T) {
	p := protect(t, 3, 1<<20)
	p.etcd.Members[0].Kill()
	p.restores(p.request("one-down"))

	p.etcd.Members[1].Kill()
	b := p.request("two-down")
	awaitCondition(t, p.cp, b, hyperv1.BackupCompleted, metav1.ConditionFalse, hyperv1.EtcdUnhealthyReason)
	awaitCondition(t, p.cp, p.cluster, hyperv1.EtcdAvailable, metav1.ConditionFalse, hyperv1.QuorumUnavailableReason)
	must(t, p.etcd.Resume(t.Context(), p.etcd.Members[:2]...))
	p.restores(b)
	p.emits(b, hyperv1.EtcdUnhealthyReason)
}

func TestBackupToARefusingStoreFailsAndKeepsTheLastSuccess(t *testing.T) {
	p := protect(t, 1, 0)
	good := p.request("good")
	p.restores(good)
	refuse := func(times int32, status int, code string) {
		var puts atomic.Int32
		p.s3.Inject(s3test.RefuseIf(status, code, func(r *http.Request) bool { return r.Method == http.MethodPut && puts.Add(1) <= times }))
	}
	for code, status := range map[string]int{"AccessDenied": 403, "EntityTooLarge": 413} {
		refuse(1, status, code)
		b := p.request(strings.ToLower(code))
		p.ends(b, hyperv1.BackupFailedReason, code)
		p.reportsUp(b, good)
		p.emits(b, hyperv1.BackupFailedReason)
	}
	// The SDK rides out the first outage. The second takes a retry of the whole request.
	for _, times := range []int32{2, 6} {
		refuse(times, 503, "SlowDown")
		b := p.request(fmt.Sprint("unavailable-", times))
		p.restores(b)
		p.reportsUp(b, b)
	}
	p.leaksNone(s3test.SecretAccessKey, "Signature=", "PRIVATE KEY")
}

func (p *protected) setEncryption(config hyperv1.HCPEtcdBackupConfig) {
	p.Helper()
	before := p.cluster.DeepCopy()
	p.cluster.Spec.Etcd.Unmanaged.Backup = config
	must(p.T, p.cp.Client.Patch(p.Context(), p.cluster, client.MergeFrom(before)))
}

func TestNewKeyBindsTheNextBackupWhileTheHypershiftOperatorIsDown(t *testing.T) {
	p := protect(t, 1, 0)
	operator, err := p.cp.Process(t.Context(), "holdfast-system", install.OperatorName)
	must(t, err)
	defer p.cp.Suspend("holdfast-system", install.OperatorName)()
	<-operator.Exited()
	p.key, err = command.NewKey(t.TempDir())
	must(t, err)
	p.setEncryption(hyperv1.HCPEtcdBackupConfig{Age: hyperv1.HCPEtcdBackupConfigAge{Recipients: []hyperv1.AgeRecipient{hyperv1.AgeRecipient(p.key.Recipient)}}})
	p.restores(p.request("new-key"))
}

func TestClustersKeyBindsItsBackups(t *testing.T) {
	p := protect(t, 1, 0)
	naming := func(key hyperv1.KMSKeyARN) func(*hyperv1.HCPEtcdBackupSpec) {
		return func(s *hyperv1.HCPEtcdBackupSpec) { s.Storage.S3.KMSKeyARN = key }
	}
	usesKey := func(b *hyperv1.HCPEtcdBackup, key hyperv1.KMSKeyARN) {
		if p.restores(b); b.Status.EncryptionMetadata.AWS.KMSKeyARN != key || len(b.Status.AgeRecipients) != 1 {
			t.Errorf("%s has the status %+v", b.Name, b.Status)
		}
	}
	usesKey(p.request("own-key", naming(clusterKMSKey+"-2")), clusterKMSKey+"-2")

	config := p.cluster.Spec.Etcd.Unmanaged.Backup
	config.Platform, config.AWS.KMSKeyARN = hyperv1.AWSBackupConfigPlatform, clusterKMSKey
	p.setEncryption(config)
	usesKey(p.request("no-key"), clusterKMSKey)
	usesKey(p.request("same-key", naming(clusterKMSKey)), clusterKMSKey)
	p.ends(p.request("other-key", naming(clusterKMSKey+"-2")), hyperv1.BackupRejectedReason, "must be encrypted with "+clusterKMSKey)

	p.s3.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		r.Header.Del("X-Amz-Server-Side-Encryption")
		next.ServeHTTP(w, r)
	})
	p.ends(p.request("key-ignored"), hyperv1.BackupFailedReason, "ignored SSE-KMS")

	p.setEncryption(hyperv1.HCPEtcdBackupConfig{
		Platform: hyperv1.AzureBackupConfigPlatform, Azure: hyperv1.HCPEtcdBackupConfigAzure{EncryptionKeyURL: "https://v.vault.azure.net/keys/k"},
	})
	p.ends(p.request("other-cloud"), hyperv1.BackupRejectedReason, "cannot apply to storageType S3")

	mistyped := hyperv1.AgeRecipient("age1" + strings.Repeat("q", 58))
	p.setEncryption(hyperv1.HCPEtcdBackupConfig{Age: hyperv1.HCPEtcdBackupConfigAge{Recipients: []hyperv1.AgeRecipient{mistyped}}})
	p.ends(p.request("mistyped"), hyperv1.BackupRejectedReason, "recipient 1 is not")
}

func TestBackupPicksUpNewCredentialsAndCertificates(t *testing.T) {
	p := protect(t, 1, 1<<20)
	p.restores(p.request("before"))

	p.s3.Inject(s3test.RefuseIf(403, "InvalidAccessKeyId", func(r *http.Request) bool {
		return !strings.Contains(r.Header.Get("Authorization"), "Credential=rotated/")
	}))
	credentials := objects.S3Secret(p.namespace)
	credentials.Data["credentials"] = []byte("[Default]\r\n\r\nAWS_ACCESS_KEY_ID=rotated\r\naws_secret_access_key = new\r\n")
	p.etcd.Stop()
	must(t, p.etcd.RenewCertificates())
	must(t, p.etcd.Resume(t.Context(), p.etcd.Members...))
	must(t, p.cp.Client.Update(t.Context(), credentials))
	must(t, p.cp.Client.Update(t.Context(), objects.EtcdSecret(p.cluster.Namespace, p.etcd)))
	p.restores(p.request("after"))
}

func TestBackupWithBadReferencesNamesThem(t *testing.T) {
	p := protect(t, 1, 0)
	create(t, p.cp, &corev1.Secret{ObjectMeta: objects.Named(p.namespace, "garbled"), Data: map[string][]byte{"credentials": []byte("hunter2-no-ini")}})
	secret := func(name string) func(*hyperv1.HCPEtcdBackupSpec) {
		return func(s *hyperv1.HCPEtcdBackupSpec) { s.Storage.S3.Credentials.Name = name }
	}
	absent := p.request("absent", secret("typo"))
	unknown := p.request("unknown", func(s *hyperv1.HCPEtcdBackupSpec) { s.EtcdClusterName = "typo" })
	p.ends(p.request("garbled", secret("garbled")), hyperv1.BackupFailedReason, `key "credentials" of Secret "garbled"`)
	p.ends(p.request("bucket", func(s *hyperv1.HCPEtcdBackupSpec) { s.Storage.S3.Bucket = "typo" }), hyperv1.BackupFailedReason, "NoSuchBucket")
	p.ends(p.request("prefix", func(s *hyperv1.HCPEtcdBackupSpec) { s.Storage.S3.KeyPrefix = "../x" }), hyperv1.BackupRejectedReason, "keyPrefix")
	p.ends(absent, hyperv1.BackupFailedReason, `Secret "typo" is not in namespace`)
	p.ends(unknown, hyperv1.BackupRejectedReason, `no HCPEtcdCluster "typo", only etcd`)
	p.leaksNone("hunter2")
}

func TestExampleProgramGetsABackupFromTheOperators(t *testing.T) {
	p := protect(t, 1, 1<<20)
	got := command.Run(exec.CommandContext(t.Context(), "go", "run", "../../examples/backup", "-kubeconfig", p.cp.Kubeconfig,
		"-namespace", p.namespace, "-bucket", s3test.Bucket, "-endpoint", string(p.s3.Endpoint), "-credentials", objects.S3Secret("").Name))
	must(t, got.Err())
	must(t, command.Run(command.Holdfast(t.Context(), p.s3.Env(),
		"restore", "--from", strings.TrimSpace(got.Stdout), "--identity", p.key.IdentityFile, "--data-dir", t.TempDir())).Err())
}

func TestStandaloneEtcdClustersShareANamespace(t *testing.T) {
	cp := techPreview(t)
	p := &protected{T: t, cp: cp, etcd: etcdtest.New(t, etcdtest.Options{}), s3: s3test.NewFake(t), namespace: newNamespace(t, cp)}
	var err error
	p.key, err = command.NewKey(t.TempDir())
	must(t, err)
	stranger := etcdtest.New(t, etcdtest.Options{Certs: p.etcd.Certs})
	good := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(p.namespace, "good"), Spec: objects.EtcdSpec(p.etcd.Endpoints())}
	mixed := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(p.namespace, "mixed"), Spec: objects.EtcdSpec(append(p.etcd.Endpoints(), stranger.Endpoints()...))}
	create(t, cp, good, mixed, objects.S3Secret(p.namespace))
	awaitCondition(t, cp, good, hyperv1.Ready, metav1.ConditionFalse, hyperv1.ClientSecretUnusableReason)
	create(t, cp, objects.EtcdSecret(p.namespace, p.etcd))
	awaitCondition(t, cp, mixed, hyperv1.Ready, metav1.ConditionFalse, hyperv1.ClusterIDMismatchReason)

	p.ends(p.request("unnamed"), hyperv1.BackupRejectedReason, "one of good, mixed")
	b := p.request("named", func(s *hyperv1.HCPEtcdBackupSpec) { s.EtcdClusterName = good.Name })
	p.restores(b)
	awaitCondition(t, cp, good, hyperv1.EtcdBackupSucceeded, metav1.ConditionTrue, "")
	if url := good.Status.LastSuccessfulEtcdBackupURL; url != b.Status.SnapshotURL || !strings.Contains(string(url), "/"+string(good.UID)+"/") {
		t.Errorf("the cluster %s has the URL %s", good.UID, url)
	}
}
