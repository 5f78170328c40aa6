package launcher

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

// await serves report until an order comes. The port is free again when it returns.
func (l Launcher) await(ctx context.Context, report Report) (Order, error) {
	slog.Info("Waiting for the operator", "empty", report.Empty)
	if !report.Empty {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, l.Patience)
		defer cancel()
	}
	orders := make(chan Order, 1)
	var taken atomic.Bool
	server := &http.Server{
		Addr: l.Address, TLSConfig: &tls.Config{GetConfigForClient: l.loadTLS, MinVersion: tls.VersionTLS12}, ReadHeaderTimeout: 10 * time.Second,
		ErrorLog: log.New(io.Discard, "", 0), // Each of the kubelet's probes fails the handshake.
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				var order Order
				err := json.NewDecoder(io.LimitReader(r.Body, 64<<10)).Decode(&order)
				if err != nil || order.Name != l.Name || order.Token != "" && !report.Empty || taken.Swap(true) {
					http.Error(w, "this order is not one for "+l.Name+" as it is now", http.StatusConflict)
					return
				}
				orders <- order
			}
			_ = json.NewEncoder(w).Encode(report)
		}),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServeTLS("", "") }()
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = server.Shutdown(ctx) // It lets the answer to the order go out.
		_ = server.Close()
	}()
	select {
	case order := <-orders:
		return order, nil
	case err := <-failed:
		return Order{}, err
	case <-ctx.Done():
		return Order{}, ctx.Err()
	}
}

// loadTLS reads the files for each connection, since a wait can outlast a certificate.
func (l Launcher) loadTLS(*tls.ClientHelloInfo) (*tls.Config, error) {
	pair, pairErr := tls.LoadX509KeyPair(l.Cert, l.Key)
	bundle, err := os.ReadFile(l.CA)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	return &tls.Config{Certificates: []tls.Certificate{pair}, ClientCAs: roots, ClientAuth: tls.RequireAndVerifyClientCert, MinVersion: tls.VersionTLS12}, errors.Join(pairErr, err)
}
