apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-spec-writers-read-secrets
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: oldObject == null || object.spec != oldObject.spec || request.resource.resource
      == 'hostedclusters' && object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})
    name: spec-is-written
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - hypershift.openshift.io
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - hcpetcdbackups
      - hcpetcdclusters
      - hcpetcdrestores
      - hostedclustergroups
      - hostedclusters
      - hostedcontrolplanes
      scope: '*'
  validations:
  - expression: authorizer.group('').resource('secrets').namespace(object.metadata.namespace).check('get').allowed()
    messageExpression: '''writing this spec requires permission to get Secrets in
      namespace '' + object.metadata.namespace + '', since it decides where they and
      the contents of etcd are sent'''
    reason: Forbidden
  - expression: object.metadata.name != 'holdfast-policy-probe' || !request.dryRun
    message: this name is reserved for checking that the policy is enforced
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-spec-writers-read-secrets
spec:
  policyName: holdfast-spec-writers-read-secrets
  validationActions:
  - Deny
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdbackups.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdclusters.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdrestores.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedclustergroups.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedclusters.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: CustomNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedcontrolplanes.hypershift.openshift.io
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
  name: ops
spec: {}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
  namespace: ops
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - namespaces
  - secrets
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/eviction
  verbs:
  - create
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - create
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - control-plane-operator
  resources:
  - serviceaccounts
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - list
  - watch
- apiGroups:
  - apps
  resourceNames:
  - control-plane-operator
  resources:
  - deployments
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resourceNames:
  - kube-apiserver
  - kube-controller-manager
  resources:
  - deployments
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - holdfast-control-plane-operator
  resources:
  - leases
  verbs:
  - delete
  - get
  - update
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdbackups
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdbackups/status
  - hcpetcdclusters/status
  - hcpetcdrestores/status
  - hostedclustergroups/status
  - hostedclusters/status
  - hostedcontrolplanes/status
  verbs:
  - patch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdclusters
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
- apiGroups:
  - hypershift.openshift.io
  resourceNames:
  - etcd
  resources:
  - hcpetcdclusters
  verbs:
  - delete
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdclusters/finalizers
  - hostedcontrolplanes/finalizers
  verbs:
  - update
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hcpetcdrestores
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedclustergroups
  verbs:
  - list
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedclusters
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedcontrolplanes
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  - roles
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - control-plane-operator
  resources:
  - rolebindings
  - roles
  verbs:
  - delete
  - get
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: holdfast-hypershift-operator
subjects:
- kind: ServiceAccount
  name: holdfast-hypershift-operator
  namespace: ops
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
  namespace: ops
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - holdfast-hypershift-operator
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
  namespace: ops
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: holdfast-hypershift-operator
subjects:
- kind: ServiceAccount
  name: holdfast-hypershift-operator
  namespace: ops
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/part-of: holdfast
  name: holdfast-hypershift-operator
  namespace: ops
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: holdfast-hypershift-operator
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: holdfast-hypershift-operator
    spec:
      containers:
      - args:
        - --feature-set=CustomNoUpgrade
        - --feature-gates=HCPEtcdBackup=true,EtcdDruidMigration=false
        - --control-plane-operator-image=example.com/holdfast:v1
        - --metrics-bind-address=:8443
        command:
        - /usr/local/bin/hypershift-operator
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: example.com/holdfast:v1
        livenessProbe:
          httpGet:
            path: /healthz
            port: 8081
          timeoutSeconds: 5
        name: hypershift-operator
        ports:
        - containerPort: 8443
          name: metrics
          protocol: TCP
        readinessProbe:
          httpGet:
            path: /readyz
            port: 8081
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: holdfast-hypershift-operator
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/name: holdfast-hypershift-operator
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
