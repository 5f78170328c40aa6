package backuppolicy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
)

const (
	surveyInterval = time.Hour
	surveyRetry    = 30 * time.Second
)

// survey is the gist of the repository's listing, which is too large to keep.
type survey struct {
	at, ended time.Time
	// subject is what it was taken for, which a later one must be taken for if that changes.
	subject       string
	err, pruneErr error
	// recorded is the recorder's timeline when it began. A recorder that was starting may have found one since.
	recorded string

	// empty says that the policy has no snapshot there. based says that one leads to the end of the recorder's timeline.
	empty, based bool
	timeline     string
	from, to     chain.Point
	// base is the snapshot that a restore of the newest point starts from, and tail the bytes of log after it, less those
	// that the recorder had stored in all.
	base string
	tail int64
	// highest is the revision of the policy's furthest snapshot, and bundles has the fingerprints of their recovery bundles.
	highest int64
	bundles []string
}

// look lists the repository and prunes it, if anything has happened there that the last survey does not show.
func (p *pass) look(ctx context.Context) {
	state := p.recording()
	subject := p.specHash + p.credentialHash + state.Timeline.ID + apply.Hash(p.policy.Retention) + p.cluster.Annotations[retentionsAnnotation] + string(p.status.LastDrill.Result)
	age, last := p.now.Sub(p.survey.ended), p.survey
	due := subject != last.subject || age > surveyInterval || (last.err != nil || errors.Is(last.pruneErr, context.DeadlineExceeded)) && age > surveyRetry ||
		slices.ContainsFunc(p.requests, func(r v1beta1.HCPEtcdBackup) bool { return r.Succeeded() && r.Status.CompletionTime.After(last.at) })
	if !due || p.repository() == "" {
		return
	}
	// Each of the store's requests has a time limit, so a listing takes only as long as it is.
	defer func() {
		p.now = time.Now()
		p.survey.ended = p.now
	}()
	p.survey = survey{at: time.Now(), subject: subject, recorded: state.Timeline.ID}
	inv, err := p.to.Repository.Inventory(ctx, string(p.uid))
	if err == nil {
		var deleted bool
		if deleted, p.survey.pruneErr = p.prune(ctx, inv); deleted {
			inv, err = p.to.Repository.Inventory(ctx, string(p.uid))
		}
	}
	if p.survey.err = cmp.Or(err, inv.Unlisted(state.Timeline.ID)); p.survey.err == nil {
		p.summarize(inv, state)
	}
}

func (p *pass) summarize(inv catalog.Inventory, state record.State) {
	s := &p.survey
	s.empty = len(inv.Managed()) == 0
	for _, m := range inv.Snapshots {
		if m.Origin == catalog.Policy {
			p.noteSnapshot(m.TakenAt)
		}
		if m.Prunable() {
			s.highest, s.bundles = max(s.highest, m.Revision), slices.Compact(append(s.bundles, m.Bundle.Fingerprint))
		}
	}
	window, based := chain.Reaching(inv, state.Timeline.ID)
	if s.based = based && state.Timeline.ID != "" && window.To.Revision >= state.Stored; !s.based {
		windows := chain.Windows(inv)
		if len(windows) == 0 {
			return
		}
		window = windows[len(windows)-1]
	}
	base, _, tail := window.Tail()
	s.timeline, s.from, s.to, s.base, s.tail = window.Timeline, window.From, window.To, base.ID, tail-state.Bytes
}

func (p *pass) noteSnapshot(takenAt time.Time) {
	if at := metav1.NewTime(takenAt).Rfc3339Copy(); p.status.LastSnapshotTime == nil || p.status.LastSnapshotTime.Before(&at) {
		p.status.LastSnapshotTime = &at
	}
}

// foldDue reports whether more log follows the newest snapshot than the policy allows.
func (p *pass) foldDue() bool {
	return p.survey.based && p.survey.tail+p.recording().Bytes >= p.policy.ChangeLog.FoldThreshold.Value()
}
