package record

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/metrics"
)

// serveMetrics serves until stop is called.
func serveMetrics(ctx context.Context, address string, recorder *record.Recorder) (stop func() error, _ error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, cli.Usagef("--metrics-address: %w", err)
	}
	registry, mux := prometheus.NewRegistry(), http.NewServeMux()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), metrics.Recorders(func() []record.State { return []record.State{recorder.State()} }))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // It ends when it is closed.
	return server.Close, nil
}
