package restorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

var errNoRepository = errors.New("the cluster has no backupPolicy, so say with storage where the backups are")

// source is a request's store and keys, both as a Job is given them and opened.
type source struct {
	destination.Destination
	task   task.Task
	target chain.Target
}

func (p *Pass) open(ctx context.Context, r *request) (s source, err error) {
	point := r.source.EtcdRestorePoint
	s.target = chain.Target{Cluster: cmp.Or(point.Cluster, string(p.Cluster.UID)), Timeline: point.Timeline, Backup: point.BackupID, Revision: point.Revision}
	if point.Time != "" {
		if s.target.Time, err = chain.ParseTime(point.Time, r.created); err != nil {
			return s, err
		}
	}
	if err := p.locate(ctx, r, &s); err != nil {
		return s, err
	}
	if name := s.task.Storage.CredentialsName(); name != "" {
		if s.task.Credentials, err = p.secret(ctx, name); err != nil {
			return s, err
		}
	}
	s.task.Identities = map[string][]byte{}
	for _, name := range []string{point.IdentitySecret.Name, p.Make.Spec.Backup.Age.IdentitySecret.Name, p.Make.IdentitiesSecret()} {
		if name == "" {
			continue
		}
		files, err := p.secret(ctx, name)
		if name == p.Make.IdentitiesSecret() {
			err = client.IgnoreNotFound(err)
		}
		if err != nil {
			return s, err
		}
		for key, file := range files {
			s.task.Identities[name+"/"+key] = file
		}
	}
	s.Destination, err = s.task.Open(p.Pod)
	return s, err
}

// answers makes one small request.
func (p *Pass) answers(ctx context.Context, repo catalog.Repository) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	_, err := repo.Holds(ctx, string(p.Cluster.UID))
	return err
}

// locate sets the storage, which a snapshot behind an https URL can do without.
func (p *Pass) locate(ctx context.Context, r *request, s *source) error {
	storage := &s.task.Storage
	if *storage = r.source.Storage; storage.StorageType == "" && p.Cluster.Spec.BackupPolicy != nil {
		*storage = p.Cluster.Spec.BackupPolicy.Storage
	}
	switch address, _ := url.Parse(r.url); {
	case r.source.BackupName != "":
		var backup v1beta1.HCPEtcdBackup
		if err := p.Client.Find(ctx, client.ObjectKey{Namespace: p.Cluster.Namespace, Name: r.source.BackupName}, &backup); err != nil {
			return err
		} else if !backup.Finished() {
			return pending("HCPEtcdBackup " + backup.Name + " has not finished")
		} else if !backup.Succeeded() {
			return fmt.Errorf("HCPEtcdBackup %s has stored nothing", backup.Name)
		}
		// The snapshot lies in CLUSTER/snapshots/, and that cluster may be this one's predecessor.
		*storage, s.target.Backup, s.target.Cluster = backup.Spec.Storage, backup.Status.BackupID, path.Base(path.Dir(path.Dir(string(backup.Status.SnapshotURL))))
	case address != nil && address.Scheme == "s3" && storage.StorageType == v1beta1.S3BackupStorage:
		storage.S3.Bucket, storage.S3.KeyPrefix = address.Host, strings.Trim(path.Dir(address.Path), "/")
	case r.url == "" && storage.StorageType == "":
		return errNoRepository
	}
	return nil
}

func (p *Pass) secret(ctx context.Context, name string) (map[string][]byte, error) {
	var secret corev1.Secret
	if err := p.Client.Find(ctx, client.ObjectKey{Namespace: p.Cluster.Namespace, Name: name}, &secret); err != nil {
		return nil, fmt.Errorf("in namespace %s: %w", p.Cluster.Namespace, err)
	}
	return secret.Data, nil
}

// flagsAsFields rewords the engine's advice, which names the CLI's flags.
var flagsAsFields = strings.NewReplacer("--backup", "backupID", "--to-revision", "revision", "--timeline", "timeline", "--cluster", "cluster", "--identity", "identitySecret")

// reworded is an error of the engine's, in a request's terms.
type reworded struct{ error }

func (r reworded) Unwrap() error { return r.error }

func (r reworded) Error() string { return flagsAsFields.Replace(r.error.Error()) }
