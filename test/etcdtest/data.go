package etcdtest

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/sync/errgroup"
)

// Generator makes the value of one key.
type Generator func(r *rand.Rand) []byte

// Fill writes new keys until their values add up to size bytes.
func (c *Cluster) Fill(ctx context.Context, size int, seed uint64, value Generator) error {
	r := rand.New(rand.NewPCG(seed, 0))
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(8)
	for n := 0; size > 0 && ctx.Err() == nil; {
		var puts []clientv3.Op
		for batch := 0; batch < 512<<10 && len(puts) < 128 && size > 0; n++ {
			v := value(r)
			puts = append(puts, clientv3.OpPut(fmt.Sprintf("/registry/objects/ns-%d/object-%d-%d", r.IntN(200), seed, n), string(v)))
			batch, size = batch+len(v), size-len(v)
		}
		writers.Go(func() error {
			_, err := c.Client.Txn(ctx).Then(puts...).Commit()
			return err
		})
	}
	return writers.Wait()
}

// Incompressible makes random values of 32 KiB.
func Incompressible(r *rand.Rand) []byte {
	return randomBytes(r, 32<<10)
}

func randomBytes(r *rand.Rand, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(r.Uint32())
	}
	return b
}

// KubernetesLike makes values of 1 to 10 KB that compress about as Kubernetes objects do: repeated field names
// around IDs, digests and times, and in one of five, certificates.
func KubernetesLike(r *rand.Rand) []byte {
	app := fmt.Sprintf("app-%x", r.IntN(4096))
	v := fmt.Appendf(nil, `{"apiVersion":"v1","metadata":{"name":"%s-%x","namespace":"ns-%d","uid":"%x","creationTimestamp":"2026-%02d-%02dT%02d:%02d:%02dZ",`+
		`"labels":{"app.kubernetes.io/name":"%[1]s","pod-template-hash":"%[10]x"}},`,
		app, r.Uint32(), r.IntN(200), randomBytes(r, 16), 1+r.IntN(12), 1+r.IntN(28), r.IntN(24), r.IntN(60), r.IntN(60), r.Uint32())
	if r.IntN(5) == 0 {
		return fmt.Appendf(v, `"kind":"Secret","type":"kubernetes.io/tls","data":{"tls.crt":"%s","tls.key":"%s"}}`,
			base64.StdEncoding.EncodeToString(randomBytes(r, 800+r.IntN(2400))), base64.StdEncoding.EncodeToString(randomBytes(r, 1200)))
	}
	v = append(v, `"kind":"Pod","containers":[`...)
	for i := range 1 + r.IntN(9) {
		v = fmt.Appendf(v, `{"name":"%s-%d","image":"registry.example.com/team-%d/%[1]s@sha256:%[4]x","containerID":"containerd://%x","imagePullPolicy":"IfNotPresent",`+
			`"ports":[{"containerPort":%d,"protocol":"TCP"}],"env":[{"name":"POD_IP","value":"10.%d.%d.%d"},{"name":"TRACE_ID","value":"%x"}],`+
			`"resources":{"requests":{"cpu":"%dm","memory":"%dMi"}},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File",`+
			`"volumeMounts":[{"name":"kube-api-access-%x","readOnly":true,"mountPath":"/var/run/secrets/kubernetes.io/serviceaccount"}],`+
			`"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]},"runAsUser":%d},`+
			`"fieldsV1":{"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{}},"f:resources":{".":{},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}}}},`,
			app, i, r.IntN(50), randomBytes(r, 32), randomBytes(r, 32), 1024+r.IntN(9000), r.IntN(256), r.IntN(256), r.IntN(256), r.Uint64(),
			10*r.IntN(200), 64*r.IntN(32), r.IntN(1<<20), 1000+r.IntN(1<<20))
	}
	return append(v, `{}]}`...)
}
