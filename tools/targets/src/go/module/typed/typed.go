// Package typed gives client-go's client, informer and lister for any generated kind.
//
// It is a module of its own, so that programs that use only the types do not need client-go.
package typed

import (
	"context"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/listers"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// Kind is a pointer to a generated kind, whose list is L.
type Kind[L runtime.Object] interface {
	runtime.Object
	metav1.Object
	APIResource() metav1.APIResource
	NewList() L
}

// ApplyConfiguration is what the function of a kind in an apply package returns.
type ApplyConfiguration interface {
	runtime.ApplyConfiguration
	GetName() *string
}

// Client reaches the objects of one kind.
type Client[T Kind[L], L runtime.Object] struct {
	resource metav1.APIResource
	rest     rest.Interface
	options  runtime.ParameterCodec
}

// For makes the client of a kind, as in For[*v1.Backup](config).
func For[T Kind[L], L runtime.Object](config *rest.Config) (*Client[T, L], error) {
	resource := newObject[T]().APIResource()
	version := schema.GroupVersion{Group: resource.Group, Version: resource.Version}
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, version)
	scheme.AddKnownTypeWithName(version.WithKind(resource.Kind), newObject[T]())

	config = rest.CopyConfig(config)
	config.GroupVersion = &version
	config.APIPath = "/apis"
	if version.Group == "" {
		config.APIPath = "/api"
	}
	// A config may ask for protobuf, which these types do not have.
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	if config.UserAgent == "" {
		config.UserAgent = rest.DefaultKubernetesUserAgent()
	}
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, err
	}
	return &Client[T, L]{resource, client, runtime.NewParameterCodec(scheme)}, nil
}

func newObject[T any]() T {
	return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
}

// In gives Get, List, Watch, Create, Update, Patch, Apply, Delete and the rest for one namespace.
// An empty one stands for all, and a cluster-scoped kind ignores it.
func (c *Client[T, L]) In(namespace string) *gentype.ClientWithListAndApply[T, L, ApplyConfiguration] {
	if !c.resource.Namespaced {
		namespace = ""
	}
	return gentype.NewClientWithListAndApply[T, L, ApplyConfiguration](
		c.resource.Name, c.rest, c.options, namespace, newObject[T], newObject[L])
}

// Informer keeps objects in memory once it runs.
type Informer[T runtime.Object] struct {
	cache.SharedIndexInformer
	resource metav1.APIResource
}

// Informer follows the objects of a namespace, or of all. Each of narrow may set selectors.
func (c *Client[T, L]) Informer(namespace string, narrow ...func(*metav1.ListOptions)) *Informer[T] {
	objects := c.In(namespace)
	narrowed := func(options metav1.ListOptions) metav1.ListOptions {
		for _, change := range narrow {
			change(&options)
		}
		return options
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return objects.List(ctx, narrowed(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return objects.Watch(ctx, narrowed(options))
		},
	}
	indexers := cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
	return &Informer[T]{cache.NewSharedIndexInformer(source, newObject[T](), 0, indexers), c.resource}
}

// Lister gives Get and List for the objects in memory, which must not be changed.
func (i *Informer[T]) Lister(namespace string) listers.ResourceIndexer[T] {
	all := listers.New[T](i.GetIndexer(), schema.GroupResource{Group: i.resource.Group, Resource: i.resource.Name})
	if !i.resource.Namespaced {
		return all
	}
	return listers.NewNamespaced(all, namespace)
}
