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
	key string
	// label is the key as JSON, with its colon.
	label    []byte
	index    []int
	optional bool
	nullable bool
}

// layout describes a struct type.
type layout struct {
	members []member
	byKey   map[string]int
	// The indexes of the fields that stand for no key.
	asWritten, nullFields, unknownFields extra
}

// extra is the index of a field, or none.
type extra int

const none extra = -1

var layouts sync.Map

func layoutOf(object reflect.Type) *layout {
	if known, ok := layouts.Load(object); ok {
		return known.(*layout)
	}
	result := &layout{byKey: map[string]int{}, asWritten: none, nullFields: none, unknownFields: none}
	extras := map[string]*extra{
		"AsWritten": &result.asWritten, "NullFields": &result.nullFields, "UnknownFields": &result.unknownFields,
	}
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
			if place := extras[field.Name]; place != nil {
				*place = extra(i)
			}
		case field.IsExported():
			if key = cmp.Or(key, field.Name); isAwkward {
				key = awkward
			}
			flags := field.Tag.Get("wire")
			optional := strings.Contains(options, "omit") || strings.Contains(flags, "optional")
			add(member{key, appendLabel(nil, key), []int{i}, optional, strings.Contains(flags, "nullable")})
		}
	}
	layouts.Store(object, result)
	return result
}

func isGenerated(value reflect.Value) bool {
	return value.Kind() == reflect.Struct && layoutOf(value.Type()).asWritten != none
}

func get[T any](object reflect.Value, index extra) (value T) {
	if index == none || object.Field(int(index)).IsNil() {
		return value
	}
	return object.Field(int(index)).Interface().(T)
}

// set leaves an empty field nil, so that a struct that was read equals one written in code.
func set(object reflect.Value, index extra, content any) {
	if value := reflect.ValueOf(content); index != none && value.Len() > 0 {
		object.Field(int(index)).Set(value)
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
