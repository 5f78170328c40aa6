// Package packaging tests what is shipped beside the image: archives, the Helm chart and the alert rules.
package packaging
