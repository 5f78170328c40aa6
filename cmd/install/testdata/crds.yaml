apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdbackups.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdclusters.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hcpetcdrestores.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedclustergroups.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedclusters.hypershift.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    release.openshift.io/feature-set: TechPreviewNoUpgrade
  labels:
    app.kubernetes.io/part-of: holdfast
  name: hostedcontrolplanes.hypershift.openshift.io
