// Package apply creates, updates and deletes the objects that an operator owns, and never touches anyone else's.
package apply

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const claimAnnotation = "hypershift.openshift.io/owned-as"

// Managed is the label on everything that Object writes. It narrows caches and lists, and proves no ownership.
var Managed = labels.Set{"app.kubernetes.io/managed-by": "holdfast"}

// ErrForeign means that the name is taken by an object that the owner did not make.
var ErrForeign = errors.New("it exists, and was not made for this purpose by Holdfast: delete it or give it another name")

// Owner is whatever an object is made for.
type Owner string

// Owns reports whether obj was made for this owner. The claim includes the object's own name, so a copy of an owned
// object, labels and annotations included, is not owned.
func (o Owner) Owns(obj metav1.Object) bool {
	return obj.GetAnnotations()[claimAnnotation] == o.claim(obj)
}

// Adopt marks an object as made for this owner. The caller has checked that it may, and writes it.
func (o Owner) Adopt(obj metav1.Object) {
	obj.SetLabels(labels.Merge(obj.GetLabels(), Managed))
	obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{claimAnnotation: o.claim(obj)}))
}

func (o Owner) claim(obj metav1.Object) string {
	return fmt.Sprintf("%s of %s", client.ObjectKey{Namespace: obj.GetNamespace(), Name: obj.GetName()}, o)
}

// Client writes through Client, whose reads may come from a cache. Live reads from the API server.
type Client struct {
	client.Client
	Live client.Reader
}

// Find reads an object. A cache that lacks it is not believed: it may lag, or hold only Managed objects.
func (c Client) Find(ctx context.Context, key client.ObjectKey, obj client.Object) error {
	if err := c.Get(ctx, key, obj); !apierrors.IsNotFound(err) {
		return err
	}
	return c.Live.Get(ctx, key, obj)
}

// Finder is a reader whose Get is Find.
func (c Client) Finder() client.Reader { return finder{c} }

type finder struct{ Client }

func (f finder) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	return f.Find(ctx, key, obj)
}

// Object creates wanted, or brings the existing object in line with it, and returns what the API server then holds.
// Labels and annotations are added to those present, owners are replaced, and update copies the rest. If that changes
// nothing, nothing is written.
func Object[T client.Object](ctx context.Context, c Client, owner Owner, wanted T, update func(existing T)) (T, error) {
	return Edit(ctx, c, owner, wanted, func(obj T) error {
		if obj.GetUID() != "" {
			update(obj)
		}
		return nil
	})
}

// Edit is Object for content that follows from what is there. change is given the existing object, or wanted if there
// is none. If it fails, nothing is written.
func Edit[T client.Object](ctx context.Context, c Client, owner Owner, wanted T, change func(T) error) (T, error) {
	owner.Adopt(wanted)

	existing := blank(wanted)
	err := c.Find(ctx, client.ObjectKeyFromObject(wanted), existing)
	switch {
	case apierrors.IsNotFound(err):
		if err := change(wanted); err != nil {
			return existing, err
		}
		return wanted, describe("creating", wanted, c.Create(ctx, wanted))
	case err != nil:
		return existing, describe("reading", wanted, err)
	case !owner.Owns(existing):
		return existing, describe("creating", wanted, ErrForeign)
	case existing.GetDeletionTimestamp() != nil:
		return existing, describe("creating", wanted, errors.New("the last one is still being deleted"))
	}

	before := existing.DeepCopyObject()
	existing.SetLabels(labels.Merge(existing.GetLabels(), wanted.GetLabels()))
	existing.SetAnnotations(labels.Merge(existing.GetAnnotations(), wanted.GetAnnotations()))
	if owners := wanted.GetOwnerReferences(); len(owners) > 0 {
		existing.SetOwnerReferences(owners)
	}
	if err := change(existing); err != nil {
		return existing, err
	}
	if equality.Semantic.DeepEqual(before, existing) {
		return existing, nil
	}
	return existing, describe("updating", wanted, c.Update(ctx, existing))
}

// Remove deletes the very object that was read, never a successor of the same name. The caller has checked that it
// may. An object that is gone or going is no error.
func (c Client) Remove(ctx context.Context, obj client.Object) error {
	if obj.GetDeletionTimestamp() != nil {
		return nil
	}
	return describe("deleting", obj, client.IgnoreNotFound(c.Delete(ctx, obj, client.Preconditions{UID: new(obj.GetUID())})))
}

// EditFinalizers adds or removes one with controllerutil's function.
func (c Client) EditFinalizers(ctx context.Context, obj client.Object, edit func(client.Object, string) bool, finalizer string) error {
	return c.EditMeta(ctx, obj, func() { edit(obj, finalizer) })
}

// EditMeta writes what change does to an object's metadata, if that is anything. It fails with a conflict if obj is stale.
func (c Client) EditMeta(ctx context.Context, obj client.Object, change func()) error {
	before := obj.DeepCopyObject().(client.Object) //nolint:forcetypeassert // A copy has the type of its original.
	if change(); equality.Semantic.DeepEqual(before, obj) {
		return nil
	}
	return client.IgnoreNotFound(c.Patch(ctx, obj, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})))
}

func blank[T client.Object](like T) T {
	return reflect.New(reflect.TypeOf(like).Elem()).Interface().(T) //nolint:forcetypeassert // It was made from T's type.
}

func describe(action string, obj client.Object, err error) error {
	if err == nil {
		return nil
	}
	name := obj.GetName()
	if obj.GetNamespace() != "" {
		name = obj.GetNamespace() + "/" + name
	}
	return fmt.Errorf("%s %s %s: %w", action, reflect.TypeOf(obj).Elem().Name(), name, err)
}
