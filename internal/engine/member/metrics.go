package member

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// HTTP is a client of the members' other services, with the same certificates and addresses.
func (c Config) HTTP() *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: c.DialContext, TLSClientConfig: c.TLS, DisableKeepAlives: true}}
}

// Snapshots counts those that the member is streaming now, to anyone.
func (a Admin) Snapshots(ctx context.Context) (int, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.Endpoint+"/metrics", nil)
	if err != nil {
		return 0, err
	}
	response, err := a.Config.HTTP().Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(response.Body)
	if err != nil {
		return 0, fmt.Errorf("reading the metrics of %s (%s): %w", a.Endpoint, response.Status, err)
	}
	count := func(family string) (sum int) {
		for _, metric := range families[family].GetMetric() {
			if slices.ContainsFunc(metric.GetLabel(), func(l *dto.LabelPair) bool { return l.GetName() == "grpc_method" && l.GetValue() == "Snapshot" }) {
				sum += int(metric.GetCounter().GetValue())
			}
		}
		return sum
	}
	return count("grpc_server_started_total") - count("grpc_server_handled_total"), nil
}
