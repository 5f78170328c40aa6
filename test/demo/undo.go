package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// The management cluster stands for any Kubernetes cluster here, since a hosted API server needs a node.
const logRepository = "s3://" + s3test.Bucket + "/management"

func (d *demo) fillNamespace(ctx context.Context) (err error) {
	fmt.Println("$ holdfast record --to", logRepository, "&")
	if d.recorder, err = command.Record(ctx, d.env(), d.dir, "Stored snapshot", append(d.cp.Etcd.ClientFlags(), "--to", logRepository, "--recipient", d.key.Recipient)...); err != nil {
		return err
	}
	return errors.Join(d.apply(ctx, objects.ShopCRD), d.cp.AwaitResource(ctx, "coupons"), d.apply(ctx, objects.Shop))
}

func (d *demo) deleteNamespace(ctx context.Context) error {
	return errors.Join(d.kubectl(ctx, "delete", "namespace", "shop", "--timeout=2m"), d.kubectl(ctx, "create", "configmap", "later-work"), d.recorder.Finish())
}

func (d *demo) undo(ctx context.Context) error {
	read := []string{"--from", logRepository, "--identity", d.key.IdentityFile, "-n", "shop"}
	history, err := d.capture(ctx, append([]string{"history", "--deletions"}, read...)...)
	fmt.Print(history)
	_, rows, _ := strings.Cut(history, "\n")
	var revision int64
	if _, scanErr := fmt.Sscan(rows, &revision); err != nil || scanErr != nil {
		return cmp.Or(err, scanErr)
	}
	manifests, err := d.capture(ctx, append([]string{"extract", "--at", fmt.Sprint(revision - 1)}, read...)...)
	if err != nil {
		return err
	}
	if err := errors.Join(d.apply(ctx, manifests), d.kubectl(ctx, "get", "-n", "shop", "deploy/web", "secret/db", "coupon/spring"), d.kubectl(ctx, "get", "configmap/later-work")); err != nil {
		return err
	}
	fmt.Println("\nThe namespace is back, and the work that was done after its deletion is still there.")
	return nil
}

func (d *demo) capture(ctx context.Context, args ...string) (string, error) {
	fmt.Println("$ holdfast", strings.Join(args, " "))
	result := command.Run(command.Holdfast(ctx, d.env(), args...))
	return result.Stdout, result.Err()
}

func (d *demo) apply(ctx context.Context, manifests string) error {
	cmd := d.cp.KubectlCommand(ctx, "apply", "-f", "-")
	cmd.Stdin = strings.NewReader(manifests)
	return show(cmd)
}
