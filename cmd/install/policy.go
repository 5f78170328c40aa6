package install

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

const (
	policyName = "holdfast-spec-writers-read-secrets"

	// The policy refuses a dry run of this name from anyone. That is how the installer, who may read every Secret,
	// sees that the API server has begun to enforce it.
	probeName    = "holdfast-policy-probe"
	probeMessage = "this name is reserved for checking that the policy is enforced"
)

// policyObjects stops a user from reaching, through a spec, Secrets that they cannot read themselves.
func policyObjects(crds []*apiextensionsv1.CustomResourceDefinition) []runtime.Object {
	resources := make([]string, len(crds))
	for i, crd := range crds {
		resources[i] = crd.Spec.Names.Plural
	}
	policy := &admissionv1.ValidatingAdmissionPolicy{
		TypeMeta: typeMeta(admissionv1.SchemeGroupVersion, "ValidatingAdmissionPolicy"),
		Name:     policyName,
		Spec: admissionv1.ValidatingAdmissionPolicySpec{
			FailurePolicy: new(admissionv1.Fail),
			MatchConstraints: &admissionv1.MatchResources{
				// The API server's defaults are spelled out. Left out of an atomic field, they make each apply a change.
				MatchPolicy:       new(admissionv1.Equivalent),
				NamespaceSelector: &metav1.LabelSelector{},
				ObjectSelector:    &metav1.LabelSelector{},
				ResourceRules: []admissionv1.NamedRuleWithOperations{{
					Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
					APIGroups:  []string{v1beta1.GroupName}, APIVersions: []string{"*"}, Resources: resources,
					Scope: new(admissionv1.AllScopes),
				}},
			},
			// Other metadata stays open to the garbage collector and other controllers. A HostedCluster's labels choose its group.
			MatchConditions: []admissionv1.MatchCondition{{
				Name: "spec-is-written", Expression: "oldObject == null || object.spec != oldObject.spec || " +
					"request.resource.resource == 'hostedclusters' && object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})",
			}},
			Validations: []admissionv1.Validation{{
				Expression: "authorizer.group('').resource('secrets').namespace(object.metadata.namespace).check('get').allowed()",
				MessageExpression: "'writing this spec requires permission to get Secrets in namespace ' + object.metadata.namespace + " +
					"', since it decides where they and the contents of etcd are sent'",
				Reason: new(metav1.StatusReasonForbidden),
			}, {
				Expression: "object.metadata.name != '" + probeName + "' || !request.dryRun",
				Message:    probeMessage,
			}},
		},
	}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{
		TypeMeta: typeMeta(admissionv1.SchemeGroupVersion, "ValidatingAdmissionPolicyBinding"),
		Name:     policyName,
		Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: policyName, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		},
	}
	return []runtime.Object{policy, binding}
}

// policyProbe is valid in every feature set, since schema validation comes before the policy.
func policyProbe(namespace string) *v1beta1.HCPEtcdCluster {
	return &v1beta1.HCPEtcdCluster{
		Namespace: namespace, Name: probeName,
		Spec: v1beta1.EtcdSpec{
			ManagementType: v1beta1.Unmanaged,
			Unmanaged: &v1beta1.UnmanagedEtcdSpec{
				Endpoint: "https://etcd.invalid",
				TLS:      v1beta1.EtcdTLSConfig{ClientSecret: v1beta1.SecretReference{Name: probeName}},
			},
		},
	}
}
