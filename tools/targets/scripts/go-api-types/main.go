// Prints src/go/api-types.json: how Kubernetes' own Go modules name and type each field, which no
// OpenAPI document says. Run it again after raising their versions in go.mod.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

const oldestEmbeddedMinor = 30

type goPackage struct {
	Path       string            `json:"path"`
	APIVersion string            `json:"apiVersion,omitempty"`
	Types      map[string]string `json:"types"`
}

// By the name under which programs import them, such as appsv1.
var packages = map[string]*goPackage{}

var version = regexp.MustCompile(`^v\d`)

func aliasOf(named reflect.Type) string {
	parent, alias := path.Split(named.PkgPath())
	if version.MatchString(alias) {
		alias = path.Base(parent) + alias
	}
	if packages[alias] == nil {
		packages[alias] = &goPackage{Path: named.PkgPath(), Types: map[string]string{}}
	}
	return alias
}

// spell gives a type as the package `from` writes it, and records the named types in it.
func spell(t reflect.Type, from string) string {
	if t.PkgPath() == "" {
		return structure(t, from)
	}
	alias := aliasOf(t)
	types := packages[alias].Types
	readsItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	if _, known := types[t.Name()]; !known && !readsItself {
		types[t.Name()] = ""
		if t.Kind() == reflect.Struct {
			types[t.Name()] = fields(t, alias)
		} else {
			types[t.Name()] = "=" + structure(t, alias)
		}
	}
	if alias == from {
		return t.Name()
	}
	return alias + "." + t.Name()
}

func structure(t reflect.Type, from string) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + spell(t.Elem(), from)
	case reflect.Slice:
		return "[]" + spell(t.Elem(), from)
	case reflect.Map:
		return "map[" + spell(t.Key(), from) + "]" + spell(t.Elem(), from)
	case reflect.Uint8:
		return "byte"
	}
	return t.Kind().String()
}

// fields gives key:type for each field, and then :Name unless that is the key with a capital.
func fields(t reflect.Type, from string) string {
	var all []string
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if len(field.Index) > 1 || key == "-" {
			continue
		}
		text := key + ":" + spell(field.Type, from)
		if key == "" || strings.ToUpper(key[:1])+key[1:] != field.Name {
			text += ":" + field.Name
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func isGone(object any) bool {
	aged, ok := object.(interface{ APILifecycleRemoved() (int, int) })
	if !ok {
		return false
	}
	_, minor := aged.APILifecycleRemoved()
	return minor <= oldestEmbeddedMinor
}

func main() {
	if apiextensionsv1.AddToScheme(scheme.Scheme) != nil || apiregistrationv1.AddToScheme(scheme.Scheme) != nil {
		log.Fatal("the scheme refused a group")
	}
	for kind, t := range scheme.Scheme.AllKnownTypes() {
		object := reflect.New(t).Interface()
		if _, hasMetadata := object.(metav1.Object); hasMetadata && !isGone(object) {
			spell(t, "")
			packages[aliasOf(t)].APIVersion = kind.GroupVersion().String()
		}
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(packages); err != nil {
		log.Fatal(err)
	}
}
