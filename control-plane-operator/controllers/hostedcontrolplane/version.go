package hostedcontrolplane

import (
	"fmt"
	"strings"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

// ranAnnotation, on the API server's Deployment, is the highest version that has run on the cluster's data.
const ranAnnotation = "hypershift.openshift.io/kubernetes-version"

func tagOf(image string) string { return image[strings.LastIndex(image, ":v")+2:] }

// chooseVersion keeps the present version in place of one that is lower than has run, or two ahead of what runs. A
// version whose image cannot be pulled has not run, so that can be taken back.
func (p *pass) chooseVersion() error {
	existing := p.apiServer.deployment
	if existing == nil {
		return nil
	}
	p.ran = existing.Annotations[ranAnnotation]
	lowest := p.ran
	for _, pod := range p.apiServer.pods {
		if version := tagOf(pod.Spec.Containers[0].Image); podspec.Obstacle(&pod) == "" {
			if etcdplan.Minor(version) > etcdplan.Minor(p.ran) {
				p.ran = version
			}
			if lowest == "" || etcdplan.Minor(version) < etcdplan.Minor(lowest) {
				lowest = version
			}
		}
	}
	wanted := p.hcp.Spec.KubernetesVersion
	if minor := etcdplan.Minor(wanted); p.ran == "" || minor >= etcdplan.Minor(p.ran) && minor <= etcdplan.Minor(lowest)+1 {
		return nil
	}
	p.make.Spec = p.hcp.Spec.DeepCopy()
	p.make.Spec.KubernetesVersion = tagOf(existing.Spec.Template.Spec.Containers[0].Image)
	return fmt.Errorf("kubernetesVersion %s is refused: %s has run, and Kubernetes is upgraded by one minor version at a time, and never downgraded", wanted, p.ran)
}
