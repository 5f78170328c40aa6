package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func TestRestoreThatNamesNoManagedEtcdIsRejected(t *testing.T) {
	p := protect(t, 1, 0)
	request := func(namespace, name, cluster string) *hyperv1.HCPEtcdRestore {
		r := &hyperv1.HCPEtcdRestore{ObjectMeta: objects.Named(namespace, name), Spec: hyperv1.HCPEtcdRestoreSpec{
			EtcdClusterName: cluster, Source: hyperv1.EtcdRestoreSource{Type: hyperv1.PointInTimeRestoreSource, EtcdRestorePoint: hyperv1.EtcdRestorePoint{Revision: 7}},
		}}
		create(t, p.cp, r)
		return r
	}
	for r, mentions := range map[*hyperv1.HCPEtcdRestore][]string{
		request(p.namespace, "external", ""):    {"holdfast restore --from", "--to-revision 7"},
		request(p.namespace, "unknown", "typo"): {`no HCPEtcdCluster "typo"`},
		request("default", "misplaced", ""):     {"No control-plane-operator serves namespace default"},
	} {
		condition, err := p.cp.AwaitCondition(t.Context(), r, hyperv1.RestoreCompleted, metav1.ConditionFalse, hyperv1.RestoreRejectedReason)
		must(t, err)
		wantMentions(t, condition.Message, mentions...)
	}
}
