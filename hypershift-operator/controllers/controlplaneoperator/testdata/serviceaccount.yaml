metadata:
  labels:
    app.kubernetes.io/name: control-plane-operator
    app.kubernetes.io/part-of: holdfast
  name: control-plane-operator
  namespace: clusters-a
