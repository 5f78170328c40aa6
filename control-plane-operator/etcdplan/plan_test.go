package etcdplan

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
)

// The model fails the test at any step that is not safe.
func TestAnyHistoryIsSafeAndEndsAsWanted(t *testing.T) {
	var ended, lost int
	for seed := range uint64(500) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			random, w := rand.New(rand.NewPCG(seed, 0)), &world{t: t, want: 1, wanted: release("3.5.36")}
			for range 400 {
				switch i, dice := random.IntN(MaxMembers), random.IntN(200); {
				case dice < 3:
					w.want = []int{0, 1, 3, 3, 5}[i]
				case dice < 5:
					w.revision++
				case dice < 6:
					w.wanted = release("3.6.17")
				case dice < 8:
					w.pods[i].running = false
				case dice < 9:
					w.pods[i].running, w.pods[i].data = false, 0
				case dice < 120:
					w.tick(i)
				default:
					w.reconcile()
				}
			}
			w.want = max(w.want, 1)
			for i := range 1000 {
				if w.tick(i % MaxMembers); i%MaxMembers == 0 && w.reconcile().Action == Rest {
					break
				}
			}
			switch v := w.observe(); {
			case w.lost():
				// The record is a step behind if quorum went just after a change of membership.
				_, voters := w.votes()
				if lost++; len(v.Lost()) == 0 && voters == len(w.record.Voters) {
					t.Errorf("the loss of data is not reported: %+v", w)
				}
			case !v.Whole() || w.reconcile().Action != Rest || w.record.Release != w.wanted:
				t.Errorf("stuck at %q: %+v", w.reconcile().Description, w)
			default:
				ended++
			}
		})
	}
	if ended < 250 || lost < 20 {
		t.Errorf("%d histories ended well and %d lost their data, which is too few of either to tell", ended, lost)
	}
}

// settled is a healthy cluster of three whose leader is m0.
func settled(t *testing.T, version string) View {
	t.Helper()
	w := &world{t: t, want: 3, wanted: release(version)}
	for i := range 100 {
		w.tick(i % MaxMembers)
		w.reconcile()
	}
	v := w.observe()
	v.Now = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)
	return v
}

func TestNextStep(t *testing.T) {
	down := func(m *Member) { m.Probe, m.Pod.Serving = member.Member{Err: errors.New("down")}, false }
	fragment := func(v *View, ordinals ...int) {
		for _, i := range ordinals {
			v.Threshold, v.Members[i].Probe.Size, v.Members[i].Probe.SizeInUse = 100, 300, 200
		}
	}
	daily := func(v *View, since time.Duration) {
		v.Schedule, _ = schedule.Parse("@daily", time.UTC)
		v.Record.ScheduleSince = v.Now.Add(-since)
	}
	for name, c := range map[string]struct {
		change func(*View)
		want   string
	}{
		"followers are defragmented first":  {func(v *View) { fragment(v, 0, 1) }, "Defragmenting m1"},
		"the leader hands over first":       {func(v *View) { fragment(v, 0) }, "Moving leadership from m0 to m1"},
		"not with a member down":            {func(v *View) { fragment(v, 1); down(&v.Members[2]) }, "Waiting for m2 to be healthy"},
		"not for a small share of its size": {func(v *View) { fragment(v, 1); v.Members[1].Probe.Size, v.Members[1].Probe.SizeInUse = 900, 700 }, ""},
		"not soon after a failure": {func(v *View) {
			fragment(v, 1)
			v.Record.Defragmented = map[string]Attempt{"m1": {At: v.Now.Add(-5 * time.Minute), Error: "timeout"}}
		}, ""},
		"a new schedule waits for its time": {func(v *View) { daily(v, time.Hour) }, ""},
		"a missed time is made up once": {func(v *View) {
			daily(v, 72*time.Hour)
			v.Record.Defragmented = map[string]Attempt{"m2": {At: v.Now}}
		}, "Defragmenting m1"},
		"NOSPACE is repaired with a member down": {func(v *View) { v.Members[0].Probe.Alarms = []string{"NOSPACE"}; down(&v.Members[2]) }, "Making room"},
		"but not under CORRUPT":                  {func(v *View) { v.Members[0].Probe.Alarms = []string{"NOSPACE", "CORRUPT"} }, "CORRUPT"},
		"no second voter without a third": {func(v *View) {
			v.Want, v.Members[3].Waiting, v.Members[3].Pod.Placed = 5, true, true
		}, "Waiting for m3, m4 to start"},
		"a pod that the kubelet finds ready is not replaced, though the operator cannot reach it": {func(v *View) {
			for i := range 3 {
				v.Members[i].Probe, v.Members[i].Seat, v.Members[i].Pod.Outdated = member.Member{Err: errors.New("cut off")}, member.Seat{}, true
			}
		}, "Waiting for quorum"},
		"a member that exits during a stuck update keeps its pod": {func(v *View) {
			down(&v.Members[1])
			down(&v.Members[2])
			v.Members[1].Waiting, v.Members[1].Pod.Outdated, v.Members[2].Pod.Obstacle = true, true, "no such image"
		}, "Waiting for"},
		"a member that has not loaded a new CA is restarted": {func(v *View) {
			v.Members[1].Probe.Err, v.Members[1].Distrusts, v.Members[1].Pod.Outdated = errors.New("tls"), true, true
		}, "Replacing the pod m1"},
		"NOSPACE is repaired while a dead node holds up an update": {func(v *View) {
			v.Members[0].Probe.Alarms, v.Members[0].Pod.Outdated, v.Members[2].Pod.Terminating = []string{"NOSPACE"}, true, true
		}, "Making room"},
		"an image of another version goes no further": {func(v *View) {
			v.Members[0].Pod.Outdated, v.Members[1].Pod.Outdated, v.Members[2].Probe.Version = true, true, "3.7.4"
		}, "version and image to agree"},
		"a member of another cluster stops everything": {func(v *View) { fragment(v, 1); v.Members[2].Probe.ClusterID = 2 }, "in one cluster"},
	} {
		v := settled(t, "3.6.17")
		c.change(&v)
		if got := v.Next().Description; !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnotherClusterIsAcceptedOnlyOnceNoPodCanHoldTheOld(t *testing.T) {
	v := settled(t, "3.6.17")
	v.Members[0].Probe.ClusterID, v.Members[1].Probe.ClusterID, v.Members[2].Probe.ClusterID = 2, 2, 0
	if !strings.Contains(v.Mismatch(), "m2 may still hold") {
		t.Errorf("with a silent member: %q", v.Mismatch())
	}
	if v.Members[2].Empty = true; v.Mismatch() != "" {
		t.Errorf("with an empty member: %q", v.Mismatch())
	}
}

func TestVersionsThatAreRefused(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"3.6.17", "3.5.36", "never downgraded"},
		{"3.5.36", "3.7.4", "to 3.6 first"},
		{"3.5.36", "3.5.21", "runs 3.5.24 to 3.7"},
	} {
		v := settled(t, c.from)
		if err := v.Approach(release(c.to)); err == nil || !strings.Contains(err.Error(), c.want) || v.Record.Target() != release(c.from) {
			t.Errorf("%s to %s: error %v, and new pods run %v", c.from, c.to, err, v.Record.Target())
		}
	}
}

func TestAnUpgradeCanBeCalledOffUntilEveryMemberHasRunIt(t *testing.T) {
	old, next := release("3.5.36"), release("3.6.17")
	for upgraded, want := range []Release{old, old, old, next} {
		v := settled(t, old.Version)
		v.Record.Upgrade = Upgrade{To: next, Phase: Rolling}
		for i := range upgraded {
			v.Members[i].Probe.Version = next.Version
		}
		if err := v.Approach(old); v.Record.Target() != want || (err != nil) != (want == next) {
			t.Errorf("with %d upgraded: error %v, and new pods run %v", upgraded, err, v.Record.Target())
		}
	}
}
