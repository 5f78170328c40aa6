package status

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
)

// table cuts long problems short, unless there is one cluster to show.
func table(clusters []fleet.Cluster, namespaces, brief bool, now time.Time) [][]string {
	rows := [][]string{{"NAMESPACE", "NAME", "PROTECTION", "ETCD", "SIZE", "SNAPSHOT", "NEWEST POINT", "DRILL", "PROBLEM"}}
	for _, c := range clusters {
		health, size, newest, drill, problem := string(c.Health), "-", ago(c.NewestPoint(now), now), "-", []rune(c.Problem)
		if c.Members > 0 {
			health += fmt.Sprintf(" %d/%d", c.ReadyMembers, c.Members)
		}
		if c.SizeBytes > 0 {
			if size = cli.Size(c.SizeBytes); c.QuotaBytes > 0 {
				size += fmt.Sprintf(" (%d%%)", 100*c.SizeBytes/c.QuotaBytes)
			}
		}
		if c.NewestPoint(now).Equal(now) {
			newest = "current"
		}
		if c.LastDrill.Time != nil {
			drill = string(c.LastDrill.Result) + " " + ago(c.LastDrill.Time.Time, now)
		}
		if brief && len(problem) > 100 {
			problem = append(problem[:97], '.', '.', '.')
		}
		rows = append(rows, []string{c.Namespace, c.Name, string(c.Protection), health, size, ago(cmp.Or(c.LastSnapshot, &metav1.Time{}).Time, now), newest, drill, string(problem)})
	}
	for i := range rows {
		if !namespaces {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}

func ago(t, now time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return duration.HumanDuration(max(now.Sub(t), 0)) + " ago"
}

func (d *details) rows(c fleet.Cluster, now time.Time) (rows [][]string) {
	if c.Etcd == nil {
		rows = append(rows, nil, []string{"Its HCPEtcdCluster does not exist, or you may not read it."})
	} else {
		rows = append(rows, nil, []string{"MEMBER", "ID", "ROLE", "STATE", "VERSION", "MESSAGE"})
	}
	for _, m := range d.Members {
		rows = append(rows, []string{m.Name, string(m.ID), string(m.Role), string(m.State), string(m.Version), string(m.Message)})
	}
	if len(d.Operations)+len(d.Errors) > 0 {
		rows = append(rows, nil, []string{"WHEN", "OPERATION", "STATE", "MESSAGE"})
	}
	for _, fault := range d.Errors {
		rows = append(rows, []string{"now", "Error", string(fault.Code), string(fault.Description)})
	}
	for _, o := range d.Operations {
		rows = append(rows, []string{ago(o.Time, now), strings.TrimSpace(o.Kind + " " + o.Name), o.State, o.Message})
	}
	rows = append(rows, nil)
	for _, line := range d.timeline(c, now) {
		rows = append(rows, []string{line})
	}
	return rows
}

const timelineWidth = 64

// timeline runs from the start of the window to now.
func (d *details) timeline(c fleet.Cluster, now time.Time) []string {
	if c.Window.FromTime == nil {
		return []string{"No policy has a restorable window."}
	}
	from, to := c.Window.FromTime.Time, c.NewestPoint(now)
	place := func(t time.Time) int {
		return min(max(int(float64(t.Sub(from))/float64(max(now.Sub(from), 1))*(timelineWidth-1)), 0), timelineWidth-1)
	}
	bar := []byte(strings.Repeat("=", place(to)+1) + strings.Repeat(".", timelineWidth-1-place(to)))
	bar[0] = 'S'
	for _, o := range d.Operations {
		if o.Kind == backupKind && o.State == v1beta1.BackupSucceededReason && o.Time.After(from) {
			bar[place(o.Time)] = 'S'
		}
	}
	end := fmt.Sprintf("revision %d (%s)", c.Window.ToRevision, to.UTC().Format(time.RFC3339))
	if to.Equal(now) {
		end = "the last write"
	}
	return []string{
		fmt.Sprintf("Restorable from revision %d (%s) to %s", c.Window.FromRevision, from.UTC().Format(time.RFC3339), end),
		"[" + string(bar) + "]",
		fmt.Sprintf("%-*s%s", timelineWidth-1, ago(from, now), "now"),
		"S snapshot   = restorable   . not restorable",
	}
}
