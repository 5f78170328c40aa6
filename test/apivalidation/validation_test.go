package apivalidation

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/cmd/install/assets"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestSuites(t *testing.T) {
	suites := loadSuites(t)
	for _, set := range featuregates.Sets {
		t.Run(featuregates.SetName(set), func(t *testing.T) {
			t.Parallel()
			sel, err := featuregates.Select(featuregates.SetName(set), "")
			must(t, err)
			crds, err := assets.CRDs(set)
			must(t, err)
			s := &server{client: serve(t, crds), features: sel, refusals: refusals{}}
			for _, suite := range suites {
				t.Run(suite.name, func(t *testing.T) { s.runSuite(t, suite) })
			}
			t.Run("every rule has a rejected case", func(t *testing.T) { s.refusals.requireAll(t, crds) })
		})
	}
}

func serve(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition) client.Client {
	t.Helper()
	cp := controlplane.New(t)
	for _, crd := range crds {
		must(t, cp.Client.Create(t.Context(), crd.DeepCopy()))
	}
	for _, crd := range crds {
		list := &unstructured.UnstructuredList{}
		list.SetAPIVersion(crd.Spec.Group + "/" + crd.Spec.Versions[0].Name)
		list.SetKind(crd.Spec.Names.ListKind)
		must(t, controlplane.Await(t.Context(), func(ctx context.Context) error { return cp.Client.List(ctx, list) }))
	}
	return client.WithFieldValidation(cp.Client, "Strict")
}

type server struct {
	client   client.Client
	features featuregates.Selection
	refusals refusals
}

func (s *server) runSuite(t *testing.T, suite suite) {
	t.Helper()
	gateOff := false
	if suite.Gate != "" {
		gate, err := featuregates.Lookup(suite.Gate)
		must(t, err)
		gateOff = !s.features.InSchema(gate)
	}
	for _, target := range suite.Targets {
		for _, r := range suite.Rules {
			t.Run(target.Base+"/"+r.Name, func(t *testing.T) {
				if gateOff && target.policyOf != "" {
					s.expect(t, target, r, r.Accept[:1], "unknown field")
					return
				} else if gateOff && string(r.Accept[0]) == "null" {
					s.expect(t, target, r, r.Reject[:1], suite.ErrorWithoutGate)
					return
				} else if gateOff {
					s.expect(t, target, r, r.Accept[:1], suite.ErrorWithoutGate)
					return
				}
				s.expect(t, target, r, r.Accept, "")
				s.expect(t, target, r, r.Reject, r.Error)
			})
		}
	}
}

// expect tries each value, and wants an error that contains wantError or, if that is empty, none.
func (s *server) expect(t *testing.T, target target, r rule, values []json.RawMessage, wantError string) {
	t.Helper()
	base := loadTarget(t, target)
	path := strings.FieldsFunc(target.At+"."+r.Field, func(c rune) bool { return c == '.' })
	write := s.writer(t, base, path[0] == "status", r.Update)
	for _, value := range values {
		err := write(withField(t, base, path, value))
		switch {
		case wantError == "" && err != nil:
			t.Errorf("%s = %.200s: refused: %.500v", strings.Join(path, "."), value, err)
		case wantError != "" && (err == nil || !strings.Contains(err.Error(), wantError)):
			t.Errorf("%s = %.200s: got %.500v, want an error with %q", strings.Join(path, "."), value, err, wantError)
		default:
			s.refusals.record(base.GetKind(), err, wantError)
		}
	}
}

// writer returns a dry run of the operation, after storing base if the operation needs that.
func (s *server) writer(t *testing.T, base *unstructured.Unstructured, status, update bool) func(*unstructured.Unstructured) error {
	t.Helper()
	ctx, dry := t.Context(), client.NewDryRunClient(s.client)
	base.SetNamespace("default")
	base.SetGenerateName("case-")
	if !status && !update {
		return func(object *unstructured.Unstructured) error { return dry.Create(ctx, object) }
	}
	if err := s.client.Create(ctx, base); err != nil {
		return func(*unstructured.Unstructured) error { return err }
	}
	if status {
		return func(object *unstructured.Unstructured) error { return dry.Status().Update(ctx, object) }
	}
	return func(object *unstructured.Unstructured) error { return dry.Update(ctx, object) }
}
