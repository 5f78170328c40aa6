{{- /* holdfast.args takes the values and the names of all gates, and gives the operator's flags for them. */}}
{{- define "holdfast.args" }}
{{- $values := first . }}
{{- $known := last . }}
{{- range $name, $on := $values.featureGates }}
{{- if not (and (has $name $known) (kindIs "bool" $on)) }}
{{- fail (print "featureGates." $name " must be true or false, and one of " (join ", " $known)) }}
{{- end }}
{{- end }}
{{- print "--feature-set=" $values.featureSet }}
{{- if or $values.featureGates (eq $values.featureSet "CustomNoUpgrade") }}
{{- $states := list }}
{{- range $known }}
{{- $states = append $states (print . "=" (dig . false $values.featureGates)) }}
{{- end }}
{{- print " --feature-gates=" (join "," $states) }}
{{- end }}
{{- end }}
