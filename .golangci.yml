version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forcetypeassert
    - gocognit
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      # The steps of a story are tests, not helpers.
      - {path: test/e2e/pods/, linters: [thelper]}
      # Users bring X25519 keys as well as post-quantum ones, and a Key Vault's RSA key is not post-quantum either.
      - {text: 'SA1019: filippo.io/age.(GenerateX25519Identity|ParseRecipients) ', linters: [staticcheck]}
  settings:
    gocognit:
      min-complexity: 35
    thelper:
      tb: {name: false}
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        api:
          files: ["${base-path}/api/**", "${base-path}/client/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - k8s.io/
            - sigs.k8s.io/structured-merge-diff
            - github.com/hcp-holdfast/holdfast/api
            - github.com/hcp-holdfast/holdfast/client
        featuregates:
          files: ["${base-path}/featuregates/**", "!$test"]
          deny:
            - {pkg: github.com/hcp-holdfast/holdfast, desc: featuregates imports nothing of ours}
        engine:
          files: ["${base-path}/internal/engine/**", "!$test"]
          list-mode: lax
          allow: [github.com/hcp-holdfast/holdfast/internal/engine]
          deny:
            - {pkg: github.com/hcp-holdfast/holdfast, desc: the engine imports only the engine}
            - {pkg: k8s.io, desc: the engine serves any etcd}
            - {pkg: sigs.k8s.io, desc: the engine serves any etcd}
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/hcp-holdfast/holdfast/cmd, desc: internal packages import no program}
            - &hypershift {pkg: github.com/hcp-holdfast/holdfast/hypershift-operator, desc: nothing imports an operator}
            - &controlplane {pkg: github.com/hcp-holdfast/holdfast/control-plane-operator, desc: nothing imports an operator}
        cli:
          files: ["${base-path}/cmd/**", "!$test"]
          deny: [*hypershift, *controlplane]
        hypershift-operator:
          files: ["${base-path}/hypershift-operator/**", "!$test"]
          deny:
            - *controlplane
            - &cli {pkg: github.com/hcp-holdfast/holdfast/cmd, desc: the operators do not import the CLI}
        control-plane-operator:
          files: ["${base-path}/control-plane-operator/**", "!$test"]
          deny: [*hypershift, *cli]
        product:
          files: ["$all", "!$test", "!${base-path}/test/**"]
          deny:
            - {pkg: github.com/hcp-holdfast/holdfast/test, desc: the test harness stays out of the product}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/hcp-holdfast/holdfast]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
