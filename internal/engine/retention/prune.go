package retention

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// Prune plans and, unless dryRun, deletes. It decides nothing while any manifest is unreadable, since that may be the one
// that counts. It stops at the first refusal, which leaves every snapshot that is listed restorable.
func Prune(ctx context.Context, repo catalog.Repository, inv catalog.Inventory, policy Policy, now time.Time, dryRun bool) ([]Decision, error) {
	if inv.ReadOnly {
		return nil, fmt.Errorf("nothing is pruned in %s: %w", repo.Store.URL(""), catalog.ErrReadOnly)
	}
	if err := errors.Join(inv.Unreadable...); err != nil {
		return nil, fmt.Errorf("nothing is pruned: %w", err)
	}
	// Holds are listed last, which leaves a reader the least time to begin unseen.
	holds, err := repo.Holds(ctx, inv.Cluster)
	if err != nil {
		return nil, fmt.Errorf("nothing is pruned: %w", err)
	}
	plan := Plan(inv, holds, policy, now)
	if dryRun {
		return plan, nil
	}
	for _, d := range plan {
		for _, names := range d.steps {
			if d.Keep {
				break
			}
			group, ctx := errgroup.WithContext(ctx)
			group.SetLimit(16)
			for _, name := range names {
				group.Go(func() error { return repo.Store.Delete(ctx, name) })
			}
			if err := group.Wait(); err != nil {
				return plan, fmt.Errorf("cannot prune %s: %w", d.What, err)
			}
		}
	}
	return plan, repo.AbortStaleUploads(ctx, inv, now.Add(-abandonedAfter))
}
