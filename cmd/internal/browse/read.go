package browse

import (
	"errors"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

func (s *Session) target(p Point) chain.Target {
	p.target.Cluster, p.target.Timeline = s.flags.history.Cluster, s.flags.history.Timeline
	return p.target
}

// States reads the chosen keys as they were at each point.
func (s *Session) States(points ...Point) (states []keyspace.State, _ error) {
	for _, p := range points {
		state, err := s.at(p)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	if s.renamed != "" {
		s.renamed = ""
		return s.States(points...)
	}
	return states, s.Understood()
}

func (s *Session) at(p Point) (keyspace.State, error) {
	ctx, target, point := s.cmd.Context(), s.target(p), keyspace.Point{}
	defer s.erase()
	if s.flags.source.Lone() {
		if !target.Time.IsZero() {
			return keyspace.State{}, errNoTimes
		}
		point.Revision, target.Revision = target.Revision, 0
	}
	var err error
	if point.Source, err = s.flags.source.Resolve(ctx, s.reader.Keys, target); errors.Is(err, chain.ErrUnreachable) && target.Revision != 0 {
		return s.remembered(target, err)
	} else if err != nil {
		return keyspace.State{}, err
	}
	s.snapshots = point.Source.Chain().Inventory.Snapshots
	for _, warning := range point.Source.Chain().Warnings {
		s.Warn("%s", warning)
	}
	return s.reader.At(ctx, point)
}

var errNoTimes = cli.Usagef("one snapshot has no times: give a revision, which history shows")

// remembered looks in the next snapshot for a revision that the log does not reach.
func (s *Session) remembered(target chain.Target, refusal error) (keyspace.State, error) {
	if s.flags.source.Lone() {
		return keyspace.State{}, refusal
	}
	ctx := s.cmd.Context()
	repo, err := cli.OpenRepository(ctx, s.flags.source.From, "")
	if err != nil {
		return keyspace.State{}, err
	}
	c, ok := chain.Following(ctx, repo, target)
	if !ok {
		return keyspace.State{}, refusal
	}
	s.snapshots = c.Inventory.Snapshots
	state, err := s.reader.At(ctx, keyspace.Point{Source: restore.FromChain(c), Revision: target.Revision})
	if errors.Is(err, chain.ErrUnreachable) {
		return state, refusal
	} else if err == nil {
		s.Warn("no log reaches revision %d, so it is read from etcd's own history in backup %s", target.Revision, c.Base.ID)
	}
	return state, err
}

// Changes visits every change to the chosen keys, oldest first. wanted is false for those that are not past since. A
// snapshot or log that cannot be read is an error only once the later ones have been.
func (s *Session) Changes(since Point, keepValues bool, visit func(change keyspace.Change, wanted bool) error) error {
	ctx := s.cmd.Context()
	sources, whole, err := s.sources(s.target(since))
	if err != nil {
		return err
	}
	history := keyspace.History{Reader: &s.reader, KeepValues: keepValues, Visit: func(change keyspace.Change) error {
		return visit(change, whole.Since.Past(change.Point))
	}}
	failures, warned := whole.Unreadable, false
	for i, source := range sources {
		if base := source.Chain().Base; i > 0 && base.Revision != history.Revision() && !warned {
			warned = true
			s.Warn("no log leads to backup %s, and perhaps to later ones. Changes just before such a backup may be missing or merged", base.ID)
		}
		err := history.Read(ctx, source)
		if failures = append(failures, err); err != nil && !errors.Is(err, catalog.ErrDamaged) && !errors.Is(err, crypt.ErrNoKey) {
			break
		}
	}
	if s.renamed != "" {
		s.Warn("%[1]s got that name only later, so its earlier changes are missing: ask for %[1]s", s.renamed)
	}
	for _, gap := range whole.Lost {
		s.Warn("the changes from %s to %s cannot be shown, since %s", gap.After, gap.Before, gap.Cause)
	}
	return errors.Join(failures...)
}

func (s *Session) sources(since chain.Target) (sources []restore.Source, whole chain.History, err error) {
	ctx := s.cmd.Context()
	if s.flags.source.Lone() || s.flags.source.SkipHashCheck {
		if whole.Since.Revision, since.Revision = since.Revision, 0; !since.Time.IsZero() {
			return nil, whole, errNoTimes
		}
		source, err := s.flags.source.Resolve(ctx, s.reader.Keys, since)
		s.snapshots = source.Chain().Inventory.Snapshots
		return []restore.Source{source}, whole, err
	}
	repo, err := cli.OpenRepository(ctx, s.flags.source.From, "")
	if err == nil {
		whole, err = chain.ReadHistory(ctx, repo, since)
	}
	for _, c := range whole.Chains {
		sources, s.snapshots = append(sources, restore.FromChain(c)), c.Inventory.Snapshots
	}
	return sources, whole, err
}
