{{- /* They are templates, since Helm never upgrades what is in crds/. Deleting one would delete every cluster, so they are kept. */}}
{{- $widths := dict "Default" 1 "TechPreviewNoUpgrade" 2 "CustomNoUpgrade" 3 }}
{{- range $path, $_ := .Files.Glob (print "schemas/" .Values.featureSet "/*.yaml") }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $installed := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $crd.metadata.name | dig "metadata" "annotations" "release.openshift.io/feature-set" "Default" }}
{{- if gt (int (get $widths $installed)) (int (get $widths $.Values.featureSet)) }}
{{- fail (print "feature set " $installed " is installed, and " $.Values.featureSet " may not hold what is stored: narrow it with \"holdfast install\", which checks that") }}
{{- end }}
{{- $_ := set $crd.metadata.annotations "helm.sh/resource-policy" "keep" }}
---
{{ toYaml $crd }}
{{- end }}
