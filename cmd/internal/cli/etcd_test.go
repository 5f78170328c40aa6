package cli

import (
	"slices"
	"sync"
	"testing"

	"github.com/spf13/pflag"
)

func TestEveryConnectionGetsTheSameEndpoints(t *testing.T) {
	t.Setenv("ETCDCTL_ENDPOINTS", "http://a:1,http://b:1")
	t.Setenv("ETCDCTL_USER", "root:pass:word")
	connect := AddEtcdFlags(pflag.NewFlagSet("", pflag.ContinueOnError))
	var calls sync.WaitGroup
	for range 3 {
		calls.Go(func() {
			got, err := connect()
			if err != nil || !slices.Equal(got.Endpoints, []string{"http://a:1", "http://b:1"}) || got.Username != "root" || got.Password != "pass:word" {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	calls.Wait()
}
