package metrics

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheDashboardTheAlertsAndTheManualNameOnlyWhatIsServed(t *testing.T) {
	served, manual := []string{"holdfast_cluster_protection"}, read(t, "docs/fleet.md")
	for _, g := range clusterGauges {
		served = append(served, g.name)
	}
	for _, g := range recorderGauges {
		served = append(served, g.name)
	}
	dashboard := read(t, "monitoring/dashboard.json")
	if !json.Valid([]byte(dashboard)) {
		t.Error("the dashboard is not JSON")
	}
	for _, text := range []string{dashboard, read(t, "monitoring/alerts.yaml"), manual} {
		names := regexp.MustCompile(`holdfast_\w+`).FindAllString(text, -1)
		if len(names) == 0 {
			t.Errorf("no metric is named in %.40q", text)
		}
		for _, name := range names {
			if !slices.Contains(served, name) {
				t.Errorf("%s is not served", name)
			}
		}
	}
	for _, name := range served {
		if !strings.Contains(manual, name) {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

func TestEachAlertHasARunbookAndATest(t *testing.T) {
	alerts := read(t, "monitoring/alerts.yaml")
	for _, match := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(alerts, -1) {
		if name := match[1]; !strings.Contains(alerts, "/docs/runbooks/alerts.md#"+strings.ToLower(name)+"\n") ||
			!strings.Contains(read(t, "docs/runbooks/alerts.md"), "\n## "+name+"\n") || !strings.Contains(read(t, "monitoring/alerts_test.yaml"), name) {
			t.Errorf("%s lacks one", name)
		}
	}
}
