metadata:
  labels:
    app.kubernetes.io/name: control-plane-operator
    app.kubernetes.io/part-of: holdfast
  name: control-plane-operator
  namespace: clusters-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: control-plane-operator
subjects:
- kind: ServiceAccount
  name: control-plane-operator
  namespace: clusters-a
