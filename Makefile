# One set of flags for every build, so that they all share Go's build cache.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath
export AWS_EC2_METADATA_DISABLED := true

PROGRAMS := ./cmd/holdfast ./hypershift-operator ./control-plane-operator ./cmd/etcd-launcher
IMAGE    ?= localhost/holdfast:dev
ARCH     ?= $(shell go env GOARCH)
VERSION  ?= $(shell git describe --tags --always --dirty 2> /dev/null || echo unknown)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST     ?= dist
FAULTS   ?= 500
ROUNDS   ?= 10
SEED     ?= 1
FUZZTIME ?= 1m

.DEFAULT_GOAL := help
.PHONY: help build image dist test demo e2e chaos fuzz bench lint vet

include hack/generate.mk

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the CLI, both operators and etcd's launcher into bin/
	go build -o bin/ $(PROGRAMS)

image: ## Build the image IMAGE for ARCH into bin/image.tar, without Docker; PUSH=1 pushes it too
	GOOS=linux GOARCH=$(ARCH) go build -o bin/linux-$(ARCH)/ $(PROGRAMS)
	go run ./hack/image -tag '$(IMAGE)' -arch $(ARCH) -programs bin/linux-$(ARCH) -output bin/image.tar $(if $(PUSH),-push)

dist: ## Build archives of the CLI for PLATFORMS, the Helm chart and their checksums into dist/
	hack/dist.sh '$(DIST)' '$(VERSION)' $(PLATFORMS)

test: build ## Run the unit, API validation and integration tests on real etcd and kube-apiserver
	go test -count=1 -timeout 30m ./...

demo: build ## Install, back up, lose etcd and restore, on a local control plane; KEEP=1 leaves it running
	@go build -o bin/demo ./test/demo
	@bin/demo $(if $(KEEP),--keep)

e2e: build ## Run the tests that need other programs or, as root, real pods; RUN=regex picks some, FULL=1 adds the long ones
	FULL=$(FULL) go test -count=1 -tags e2e -v -timeout 80m -p 1 -run '$(RUN)' ./test/e2e/...

chaos: build ## Inject FAULTS faults, then ROUNDS of them on pods, chosen by SEED, and restore whatever is called restorable
	go test -count=1 -tags e2e -v -timeout 0 ./test/e2e/chaos -faults $(FAULTS) -seed $(SEED)
	go test -count=1 -tags e2e -v -timeout 0 ./test/e2e/pods -run TestManagedChaos -rounds $(ROUNDS) -seed $(SEED)

fuzz: ## Fuzz each of our parsers for FUZZTIME
	@set -e; for file in $$(git ls-files ':!vendor' '*/fuzz_test.go'); do \
		for name in $$(sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p' $$file); do \
			go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s ./$$(dirname $$file); \
		done; \
	done

bench: build ## Time backup, restore and the change log beside etcd's tools, and a fleet; FULL=1 runs every case, and BENCH='--help' lists the options
	@go build -o bin/bench ./test/bench
	@$(if $(FULL),hack/bench.sh,bin/bench $(BENCH))

lint: ## Run golangci-lint on all code
	go build -C hack/tools/lint -o $(TOOLS)/ tool
	$(TOOLS)/golangci-lint run ./...

vet: ## Run go vet on all code
	go vet -tags e2e ./...
