// Package wire reads and writes the generated structs, whose JSON holds more than tags can say.
//
// Such a struct has the field AsWritten, and may have UnknownFields and NullFields. Its other fields
// have a json tag, and may have the tag wire:"nullable". A key that a json tag cannot spell is in
// the tag key, and its field then has wire:"optional" in place of omitempty.
package wire

import (
	"cmp"
	"reflect"
	"strings"
	"sync"
)

// member is a struct field that stands for one key of a JSON object.
type member struct {
	key      string
	index    []int
	optional bool
	nullable bool
}

// layout describes a struct type.
type layout struct {
	members []member
	byKey   map[string]int
	// extras holds the index of AsWritten, NullFields and UnknownFields, where it has them.
	extras map[string]int
}

var layouts sync.Map

func layoutOf(object reflect.Type) *layout {
	if known, ok := layouts.Load(object); ok {
		return known.(*layout)
	}
	result := &layout{byKey: map[string]int{}, extras: map[string]int{}}
	add := func(each member) {
		result.byKey[each.key] = len(result.members)
		result.members = append(result.members, each)
	}
	for i := range object.NumField() {
		field := object.Field(i)
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		awkward, isAwkward := field.Tag.Lookup("key")
		switch {
		case field.Anonymous && key == "" && field.Type.Kind() == reflect.Struct:
			for _, inner := range layoutOf(field.Type).members {
				inner.index = append([]int{i}, inner.index...)
				add(inner)
			}
		case key == "-" && !isAwkward:
			result.extras[field.Name] = i
		case field.IsExported():
			if key = cmp.Or(key, field.Name); isAwkward {
				key = awkward
			}
			flags := field.Tag.Get("wire")
			optional := strings.Contains(options, "omit") || strings.Contains(flags, "optional")
			add(member{key, []int{i}, optional, strings.Contains(flags, "nullable")})
		}
	}
	layouts.Store(object, result)
	return result
}

func (l *layout) has(extra string) bool {
	_, ok := l.extras[extra]
	return ok
}

func isGenerated(value reflect.Value) bool {
	return value.Kind() == reflect.Struct && layoutOf(value.Type()).has("AsWritten")
}

func extra[T any](object reflect.Value, name string) (value T) {
	if index, ok := layoutOf(object.Type()).extras[name]; ok {
		return object.Field(index).Interface().(T)
	}
	return value
}

// setExtra leaves an empty field nil, so that a struct that was read equals one written in code.
func setExtra(object reflect.Value, name string, content any) {
	if value := reflect.ValueOf(content); value.Len() > 0 {
		if index, ok := layoutOf(object.Type()).extras[name]; ok {
			object.Field(index).Set(value)
		}
	}
}

// Append adds values to a list, which is then sent even if it is empty.
func Append[T any](list, values []T) []T {
	if list == nil {
		list = []T{}
	}
	return append(list, values...)
}

// Merge puts entries into a map, which is then sent even if it is empty.
func Merge[T any](into, entries map[string]T) map[string]T {
	if into == nil {
		into = make(map[string]T, len(entries))
	}
	for key, value := range entries {
		into[key] = value
	}
	return into
}
