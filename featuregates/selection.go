package featuregates

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/spf13/pflag"
	"k8s.io/component-base/featuregate"
)

// Selection is a feature set with the state of every gate in it.
type Selection struct {
	set   configv1.FeatureSet
	gates featuregate.FeatureGate
}

// SetName spells a feature set as users do. The Default set's value is the empty string.
func SetName(set configv1.FeatureSet) string {
	if set == configv1.Default {
		return "Default"
	}
	return string(set)
}

// Select resolves a feature set's name and, for CustomNoUpgrade, a list such as "A=true,B=false".
func Select(setName, overrides string) (Selection, error) {
	i := slices.IndexFunc(Sets, func(s configv1.FeatureSet) bool { return setName == SetName(s) || setName == string(s) })
	if i < 0 {
		return Selection{}, fmt.Errorf("unknown feature set %q: the valid ones are %s", setName, setNames())
	}
	set := Sets[i]
	chosen, err := parseOverrides(overrides)
	if err != nil {
		return Selection{}, err
	}
	if len(chosen) > 0 && set != configv1.CustomNoUpgrade {
		return Selection{}, fmt.Errorf("feature set %s has fixed gates: single gates can be set only with %s", SetName(set), configv1.CustomNoUpgrade)
	}

	base := set
	if set == configv1.CustomNoUpgrade {
		base = configv1.Default
	}
	specs := make(map[featuregate.Feature]featuregate.FeatureSpec, len(Gates))
	for _, g := range Gates {
		specs[g.Name] = featuregate.FeatureSpec{Default: slices.Contains(g.EnabledIn, base), PreRelease: featuregate.Alpha}
	}
	gates := featuregate.NewFeatureGate()
	if err := gates.Add(specs); err != nil {
		return Selection{}, fmt.Errorf("registering feature gates: %w", err)
	}
	if err := gates.SetFromMap(chosen); err != nil {
		return Selection{}, fmt.Errorf("setting feature gates: %w", err)
	}
	for _, g := range Gates {
		if g.Requires != "" && gates.Enabled(g.Name) && !gates.Enabled(g.Requires) {
			return Selection{}, fmt.Errorf("feature gate %s requires %s=true", g.Name, g.Requires)
		}
	}
	return Selection{set: set, gates: gates}, nil
}

// Set is the selected feature set.
func (s Selection) Set() configv1.FeatureSet { return s.set }

// Enabled reports whether the operators act on the feature.
func (s Selection) Enabled(gate featuregate.Feature) bool { return s.gates.Enabled(gate) }

// InSchema reports whether the set's CRDs hold the feature's kinds and fields. CustomNoUpgrade holds them all, so
// that turning a gate off loses no data.
func (s Selection) InSchema(gate featuregate.Feature) bool {
	return s.set == configv1.CustomNoUpgrade || s.Enabled(gate)
}

// Args are the command-line flags that give another Holdfast program the same selection.
func (s Selection) Args() []string {
	args := []string{"--feature-set=" + SetName(s.set)}
	if s.set != configv1.CustomNoUpgrade {
		return args
	}
	states := make([]string, len(Gates))
	for i, g := range Gates {
		states[i] = fmt.Sprintf("%s=%t", g.Name, s.Enabled(g.Name))
	}
	return append(args, "--feature-gates="+strings.Join(states, ","))
}

// AddFlags registers --feature-set and --feature-gates. Call the result once the flags are parsed.
func AddFlags(flags *pflag.FlagSet) func() (Selection, error) {
	set := flags.String("feature-set", SetName(configv1.Default), "feature set: "+setNames())
	gates := flags.StringSlice("feature-gates", nil, "with CustomNoUpgrade, NAME=true|false for any of: "+gateNames())
	return func() (Selection, error) { return Select(*set, strings.Join(*gates, ",")) }
}

// Lookup returns the gate of that name, or an error that lists the valid ones.
func Lookup(name string) (featuregate.Feature, error) {
	if !slices.ContainsFunc(Gates, func(g Gate) bool { return string(g.Name) == name }) {
		return "", fmt.Errorf("unknown feature gate %q: the valid ones are %s", name, gateNames())
	}
	return featuregate.Feature(name), nil
}

func parseOverrides(list string) (map[string]bool, error) {
	chosen := map[string]bool{}
	for pair := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		name, value, _ := strings.Cut(pair, "=")
		gate, err := Lookup(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if chosen[string(gate)], err = strconv.ParseBool(strings.TrimSpace(value)); err != nil {
			return nil, fmt.Errorf("feature gate %q: write %s=true or %s=false", pair, gate, gate)
		}
	}
	return chosen, nil
}

func setNames() string {
	names := make([]string, len(Sets))
	for i, s := range Sets {
		names[i] = SetName(s)
	}
	return strings.Join(names, ", ")
}

func gateNames() string {
	names := make([]string, len(Gates))
	for i, g := range Gates {
		names[i] = string(g.Name)
	}
	return strings.Join(names, ", ")
}
