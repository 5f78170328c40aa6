package featuregates

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func parse(t *testing.T, args ...string) (Selection, error) {
	t.Helper()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	selection := AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return selection()
}

func TestFlagsSelectGatesAndArgsPassThemOn(t *testing.T) {
	for _, tc := range []struct {
		args              string
		enabled, inSchema bool
	}{
		{"", false, false},
		{"--feature-set=", false, false},
		{"--feature-set=Default", false, false},
		{"--feature-set=TechPreviewNoUpgrade", true, true},
		{"--feature-set=CustomNoUpgrade", false, true},
		{"--feature-set=CustomNoUpgrade --feature-gates=HCPEtcdBackup=true,", true, true},
		{"--feature-set=CustomNoUpgrade --feature-gates=HCPEtcdBackup=true --feature-gates=HCPEtcdBackup=false", false, true},
	} {
		t.Run(tc.args, func(t *testing.T) {
			args := strings.Fields(tc.args)
			for range 2 {
				sel, err := parse(t, args...)
				if err != nil {
					t.Fatal(err)
				}
				if sel.Enabled(HCPEtcdBackup) != tc.enabled || sel.InSchema(HCPEtcdBackup) != tc.inSchema {
					t.Errorf("%v: enabled %t, in schema %t", args, sel.Enabled(HCPEtcdBackup), sel.InSchema(HCPEtcdBackup))
				}
				args = sel.Args()
			}
		})
	}
}

func TestBadSelectionSaysWhatIsValid(t *testing.T) {
	for _, tc := range []struct{ name, set, gates, want string }{
		{"unknown set", "TechPreview", "", "Default, TechPreviewNoUpgrade, CustomNoUpgrade"},
		{"unknown gate", "CustomNoUpgrade", "Backup=true", `"Backup": the valid ones are HCPEtcdBackup`},
		{"component-base's own gate", "CustomNoUpgrade", "AllAlpha=true", "the valid ones are HCPEtcdBackup"},
		{"no value", "CustomNoUpgrade", "HCPEtcdBackup", "write HCPEtcdBackup=true or HCPEtcdBackup=false"},
		{"a gate without one that it needs", "CustomNoUpgrade", "EtcdDruidMigration=true", "HCPEtcdBackup"},
		{"gate in a fixed set", "Default", "HCPEtcdBackup=true", "only with CustomNoUpgrade"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if _, err := Select(tc.set, tc.gates); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want an error with %q", err, tc.want)
			}
		})
	}
}
