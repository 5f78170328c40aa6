package integration

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

func TestBackupAssumesARoleWithItsProjectedToken(t *testing.T) {
	p := protect(t, 1, 1<<20)
	p.s3.Inject(s3test.RefuseIf(http.StatusForbidden, "AccessDenied", func(r *http.Request) bool {
		return !strings.Contains(r.Header.Get("Authorization"), cloudtest.RoleKeyID) || r.Header.Get("X-Amz-Security-Token") != cloudtest.SessionToken
	}))
	secret := objects.S3Secret(p.namespace)
	editLive(t, p.cp, secret, func() { secret.Data["credentials"] = []byte(cloudtest.Role + "-typo\n") })
	p.ends(p.request("wrong-role"), hyperv1.BackupFailedReason, "AssumeRoleWithWebIdentity")

	editLive(t, p.cp, secret, func() { secret.Data["credentials"] = []byte(cloudtest.Role + "\n") })
	p.restores(p.request("role"))
	subject := "system:serviceaccount:" + p.namespace + ":" + naming.ControlPlaneOperator
	if signIns := shared.cloud.SignIns(); !slices.ContainsFunc(signIns, func(s cloudtest.SignIn) bool { return s.Subject == subject }) {
		t.Errorf("%s is not among the sign-ins %+v", subject, signIns)
	}
	p.leaksNone(cloudtest.SessionToken, "eyJ")
}

func TestBackupTrustsAPrivateCAOnlyIfItIsGiven(t *testing.T) {
	p := protect(t, 1, 1<<20)
	bundle, err := certs.New()
	must(t, err)
	server := httptest.NewUnstartedServer(p.s3)
	server.TLS, err = bundle.TLS()
	must(t, err)
	server.StartTLS()
	t.Cleanup(server.Close)

	overTLS := func(spec *hyperv1.HCPEtcdBackupSpec) { spec.Storage.S3.Endpoint = server.URL }
	p.ends(p.request("untrusted", overTLS), hyperv1.BackupFailedReason, "unknown authority")
	p.restores(p.request("trusted", overTLS, func(spec *hyperv1.HCPEtcdBackupSpec) {
		spec.Storage.S3.CABundle = hyperv1.CABundle("# ours\r\n" + strings.ReplaceAll(string(bundle.CA), "\n", "\r\n"))
	}))
}
