API_DIR    := api/hypershift/v1beta1
MODULE     := github.com/hcp-holdfast/holdfast
TOOLS      := $(CURDIR)/bin/tools

# Everything that "make generate" writes. It replaces a directory whole, so keep nothing else in one.
GENERATED := $(API_DIR)/zz_generated.deepcopy.go client cmd/install/assets/crds featuregates/manifests docs/api.md \
	internal/rbac/control-plane-operator.yaml internal/rbac/hypershift-operator.yaml charts/holdfast/templates/operator.yaml

comma      := ,
CORE_TYPES := $(subst " ","$(comma)",$(patsubst %,"k8s.io/api/core/v1.%@k8s.io/client-go/applyconfigurations/core/v1",\
	Affinity ResourceRequirements Toleration TopologySpreadConstraint))

.PHONY: generate verify generators generate-api generate-client generate-rbac generate-chart

generate: generate-api generate-client generate-rbac generate-chart ## Regenerate everything that derives from the types and markers

verify: generators ## Fail if "make generate" would change anything
	@hack/verify-generated.sh $(TOOLS) $(GENERATED)

# Go's own cache makes this quick when nothing has changed.
generators:
	go build -C hack/tools -o $(TOOLS)/ sigs.k8s.io/controller-tools/cmd/controller-gen \
		$(addprefix k8s.io/code-generator/cmd/,client-gen lister-gen informer-gen)

generate-api: generators
	$(TOOLS)/controller-gen object paths=./$(API_DIR)
	go run ./hack/apigen

# controller-gen runs code-generator's applyconfiguration-gen, and hands it the OpenAPI schema that Extract and the
# fake clientset's Apply depend on. Its output directory is a marker in the API package.
generate-client: generate-api
	rm -rf client
	$(TOOLS)/controller-gen paths=./$(API_DIR) \
		'applyconfiguration:omitToolVersion=true,externalApplyConfigurations={$(CORE_TYPES)}'
	$(TOOLS)/client-gen --output-dir client --output-pkg $(MODULE)/client --clientset-name clientset \
		--apply-configuration-package $(MODULE)/client/applyconfiguration --input-base $(MODULE)/api --input $(API_DIR:api/%=%)
	$(TOOLS)/lister-gen --output-dir client/listers --output-pkg $(MODULE)/client/listers ./$(API_DIR)
	$(TOOLS)/informer-gen --output-dir client/informers --output-pkg $(MODULE)/client/informers --single-directory \
		--versioned-clientset-package $(MODULE)/client/clientset --listers-package $(MODULE)/client/listers ./$(API_DIR)

# The hypershift-operator must hold every permission that it grants to a control-plane-operator.
generate-rbac: generate-api
	$(TOOLS)/controller-gen rbac:roleName=control-plane-operator,fileName=control-plane-operator.yaml \
		paths=./control-plane-operator/... output:dir=internal/rbac
	$(TOOLS)/controller-gen rbac:roleName=hypershift-operator,fileName=hypershift-operator.yaml \
		paths=./hypershift-operator/... paths=./control-plane-operator/... output:dir=internal/rbac

generate-chart: generate-client generate-rbac
	go run ./hack/chartgen
