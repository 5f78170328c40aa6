package operator

import (
	"crypto/tls"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	authorizationv1client "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hcp-holdfast/holdfast/internal/pki"
)

// metricsOptions serves with a certificate that is made at each start.
func metricsOptions(address string) (metricsserver.Options, error) {
	issuer := pki.NewIssuer(map[string][]byte{}, "", time.Now())
	own := issuer.Domain("metrics", pki.Identity{Name: "holdfast", Hosts: []string{"localhost"}}, pki.Identity{}).Server
	pair, err := tls.X509KeyPair(own.Cert, own.Key)
	return metricsserver.Options{BindAddress: address, SecureServing: true, FilterProvider: authorized, TLSOpts: []func(*tls.Config){func(config *tls.Config) {
		config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return &pair, nil }
	}}}, errors.Join(issuer.Err(), err)
}

// authorized asks the API server, with the caller's own token, whether that may get /metrics. A TokenReview would take a
// ClusterRoleBinding for every control-plane-operator.
func authorized(config *rest.Config, _ *http.Client) (metricsserver.Filter, error) {
	reviews, err := authorizationv1client.NewForConfig(rest.AnonymousClientConfig(config))
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Path: "/metrics", Verb: "get"},
	}}
	return func(_ logr.Logger, next http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			credentials := r.Header.Get("Authorization")
			if scheme, token, _ := strings.Cut(credentials, " "); !strings.EqualFold(scheme, "bearer") || token == "" {
				http.Error(w, "a bearer token is required", http.StatusUnauthorized)
				return
			}
			var answer authorizationv1.SelfSubjectAccessReview
			switch err := reviews.RESTClient().Post().Resource("selfsubjectaccessreviews").SetHeader("Authorization", credentials).Timeout(10 * time.Second).
				Body(review.DeepCopy()).Do(r.Context()).Into(&answer); {
			case apierrors.IsUnauthorized(err):
				http.Error(w, "the token is not valid", http.StatusUnauthorized)
			case err != nil && !apierrors.IsForbidden(err):
				http.Error(w, "the API server cannot be asked about the token", http.StatusServiceUnavailable)
			case !answer.Status.Allowed:
				http.Error(w, "the token's user may not get the non-resource URL /metrics", http.StatusForbidden)
			default:
				next.ServeHTTP(w, r)
			}
		}), nil
	}, err
}
