package apivalidation

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hcp-holdfast/holdfast/cmd/install/assets"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/crdgen"
)

// refusals holds the messages that the API server gave, by kind and field path.
type refusals map[string][]string

var index = regexp.MustCompile(`\[[^]]*]`)

// record keeps only the causes that the case asked for, so that no rule is covered by accident.
func (r refusals) record(kind string, err error, wanted string) {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || status.ErrStatus.Details == nil {
		return
	}
	for _, cause := range status.ErrStatus.Details.Causes {
		if strings.Contains(cause.Field+": "+cause.Message, wanted) {
			key := kind + " " + index.ReplaceAllString(cause.Field, "[]")
			r[key] = append(r[key], cause.Message)
		}
	}
}

// repeated leads from a type that a restore or a group uses to the place where the suites try its rules.
var repeated = map[*regexp.Regexp]string{
	regexp.MustCompile(`HostedClusterGroup spec\.backupPolicy\.`):  "HCPEtcdCluster spec.backupPolicy.",
	regexp.MustCompile(`.*\.(restoreFrom|source)\.storage`):        "HCPEtcdBackup spec.storage",
	regexp.MustCompile(`.*\.(restoreFrom|source)\.identitySecret`): "HostedCluster spec.pullSecret",
}

func (r refusals) requireAll(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition) {
	t.Helper()
	for _, crd := range crds {
		for _, field := range ourFields(crd) {
			key := crd.Spec.Names.Kind + " " + field.Path
			for pattern, original := range repeated {
				key = pattern.ReplaceAllString(key, original)
			}
			seen := slices.Concat(r[key], r[key+"[]"])
			for _, want := range messagesOf(field) {
				if !slices.ContainsFunc(seen, func(message string) bool { return strings.Contains(message, want) }) {
					t.Errorf("%s: no case is rejected with %q", key, want)
				}
			}
		}
	}
}

// messagesOf returns, for each rule of a field, part of the message that breaking it draws.
func messagesOf(field crdgen.Field) []string {
	s := field.Schema
	var messages []string
	for message, applies := range map[string]bool{
		"Required value":       field.Required,
		"Unsupported value":    len(s.Enum) > 0,
		"should match":         s.Pattern != "",
		"should be at least":   s.MinLength != nil,
		"Too long":             s.MaxLength != nil,
		"should have at least": s.MinItems != nil || s.MinProperties != nil,
		"Too many":             s.MaxItems != nil || s.MaxProperties != nil,
		"greater than":         s.Minimum != nil,
		"less than":            s.Maximum != nil,
		"Duplicate value":      s.XListType != nil && *s.XListType != "atomic",
	} {
		if applies {
			messages = append(messages, message)
		}
	}
	for _, rule := range s.XValidations {
		messages = append(messages, cmp.Or(rule.Message, rule.Rule))
	}
	return messages
}

// ourFields leaves out the fields of types that Kubernetes defines.
func ourFields(crd *apiextensionsv1.CustomResourceDefinition) []crdgen.Field {
	return slices.DeleteFunc(crdgen.Fields(crd), func(f crdgen.Field) bool {
		return slices.Contains([]string{"apiVersion", "kind", "metadata"}, f.Path) || f.Borrowed()
	})
}

func TestEveryStringListAndMapIsBounded(t *testing.T) {
	// A map[string]string has no type to carry a marker, so a CEL rule on the map bounds its values.
	boundedByRule := regexp.MustCompile(`\.(nodeSelector|labels|annotations)\[]$`)
	for _, set := range featuregates.Sets {
		crds, err := assets.CRDs(set)
		must(t, err)
		for _, crd := range crds {
			for _, field := range ourFields(crd) {
				s := field.Schema
				unbounded := s.Type == "string" && s.MaxLength == nil && len(s.Enum) == 0 && s.Format != "date-time" ||
					s.Type == "array" && s.MaxItems == nil ||
					s.AdditionalProperties != nil && s.MaxProperties == nil ||
					s.XPreserveUnknownFields != nil
				if unbounded && !boundedByRule.MatchString(field.Path) {
					t.Errorf("%s: %s %s is unbounded", featuregates.SetName(set), crd.Spec.Names.Kind, field.Path)
				}
			}
		}
	}
}
