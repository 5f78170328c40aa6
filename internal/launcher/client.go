// Package launcher starts etcd in a member's pod, and is how the operator talks to that pod while etcd is not running.
//
// A member with data starts at once, whether or not there is an operator. A member without data never starts by
// itself: it could found a second cluster, or vote under an ID whose promises it has forgotten. It waits for an Order.
package launcher

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Report is what a launcher says while it waits.
type Report struct {
	Name string `json:"name"`
	// Empty says that the member has no log. Otherwise etcd was started on its data, and has exited.
	Empty bool `json:"empty"`
}

// Order has a waiting member start as a new one. Whatever its directory holds is set aside.
type Order struct {
	// Name guards against an address that has passed to another pod.
	Name           string `json:"name"`
	InitialCluster string `json:"initialCluster"`
	// Token founds a new cluster, which only an Empty member may do. Without it, the member joins.
	Token string `json:"token,omitempty"`
}

// Ask fails unless the launcher at url is waiting.
func Ask(ctx context.Context, client *http.Client, url string) (Report, error) {
	return call(ctx, client, http.MethodGet, url, nil)
}

// Send gives a waiting launcher its order.
func Send(ctx context.Context, client *http.Client, url string, order Order) error {
	body, err := json.Marshal(order)
	if err == nil {
		_, err = call(ctx, client, http.MethodPost, url, body)
	}
	return err
}

func call(ctx context.Context, client *http.Client, method, url string, body []byte) (report Report, _ error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return report, err
	}
	request.Close = true
	response, err := client.Do(request)
	if err != nil {
		return report, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, 1<<10))
	if err != nil {
		return report, fmt.Errorf("reading the answer of %s: %w", url, err)
	} else if response.StatusCode != http.StatusOK {
		return report, fmt.Errorf("%s answered %s: %s", url, response.Status, bytes.TrimSpace(answer))
	}
	return report, json.Unmarshal(answer, &report)
}
