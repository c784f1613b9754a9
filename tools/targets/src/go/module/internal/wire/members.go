package wire

import (
	"reflect"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// member is a struct field that stands for one key of a JSON object.
type member struct {
	key      string
	index    []int
	optional bool
	nullable bool
	// normalized says that the field's type may write a value differently from how it was read.
	normalized bool
}

var knownMembers sync.Map

func membersOf(object reflect.Type) []member {
	if known, ok := knownMembers.Load(object); ok {
		return known.([]member)
	}
	var members []member
	for i := range object.NumField() {
		field := object.Field(i)
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && key == "" {
			for _, inner := range membersOf(field.Type) {
				inner.index = append([]int{i}, inner.index...)
				members = append(members, inner)
			}
			continue
		}
		if awkward, ok := field.Tag.Lookup("key"); ok {
			key = awkward
		} else if key == "-" {
			continue
		}
		flags := field.Tag.Get("wire")
		members = append(members, member{
			key:        key,
			index:      []int{i},
			optional:   strings.Contains(options, "omit") || strings.Contains(flags, "optional"),
			nullable:   strings.Contains(flags, "nullable"),
			normalized: isNormalized(field.Type),
		})
	}
	knownMembers.Store(object, members)
	return members
}

func isNormalized(fieldType reflect.Type) bool {
	switch fieldType.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return isNormalized(fieldType.Elem())
	}
	switch reflect.Zero(fieldType).Interface().(type) {
	case metav1.Time, metav1.MicroTime, metav1.Condition, resource.Quantity:
		return true
	}
	return false
}
