// Package wire reads and writes the structs whose JSON holds more than struct tags can say.
//
// Such a struct has some of the fields UnknownFields, NullFields and AsWritten. Its other fields
// have a json tag, and may have the tag wire:"nullable". A key that a json tag cannot spell is in
// the tag key, and its field then has wire:"optional" in place of omitempty.
package wire

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
)

var null = []byte("null")

// Marshal returns the JSON of a struct.
func Marshal(object any) ([]byte, error) {
	value := reflect.ValueOf(object)
	nulls := extra[[]string](value, "NullFields")
	asWritten := extra[map[string]string](value, "AsWritten")
	result := map[string]stdjson.RawMessage{}
	for key, unknown := range extra[map[string]runtime.RawExtension](value, "UnknownFields") {
		data, err := unknown.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		result[key] = data
	}
	for _, member := range membersOf(value.Type()) {
		field := value.FieldByIndex(member.index)
		if member.optional && field.IsZero() {
			if slices.Contains(nulls, member.key) {
				result[member.key] = null
			}
			continue
		}
		data, err := json.Marshal(field.Interface())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", member.key, err)
		}
		if text, ok := asWritten[member.key]; ok && encodesAs(field.Type(), text, data) {
			data = []byte(text)
		}
		result[member.key] = data
	}
	return json.Marshal(result)
}

// Unmarshal replaces the struct that object points to with the one in data.
func Unmarshal(data []byte, object any) error {
	var given map[string]stdjson.RawMessage
	if err := json.Unmarshal(data, &given); err != nil || given == nil {
		return err
	}
	value := reflect.ValueOf(object).Elem()
	value.SetZero()
	var nulls []string
	asWritten := map[string]string{}
	for _, member := range membersOf(value.Type()) {
		text, present := given[member.key]
		delete(given, member.key)
		if !present {
			continue
		}
		if bytes.Equal(text, null) {
			if member.nullable {
				nulls = append(nulls, member.key)
			}
			continue
		}
		field := value.FieldByIndex(member.index).Addr().Interface()
		if err := json.Unmarshal(text, field); err != nil {
			return fmt.Errorf("%s: %w", member.key, err)
		}
		if member.normalized && !isEncodingOf(field, text) {
			asWritten[member.key] = string(text)
		}
	}
	unknown := make(map[string]runtime.RawExtension, len(given))
	for key, text := range given {
		unknown[key] = runtime.RawExtension{Raw: text}
	}
	setExtra(value, "UnknownFields", unknown)
	setExtra(value, "NullFields", nulls)
	setExtra(value, "AsWritten", asWritten)
	return nil
}

// encodesAs tells whether text, read as the given type, is written as data. It then still stands
// for the field's value.
func encodesAs(fieldType reflect.Type, text string, data []byte) bool {
	value := reflect.New(fieldType).Interface()
	if json.Unmarshal([]byte(text), value) != nil {
		return false
	}
	encoded, err := json.Marshal(value)
	return err == nil && bytes.Equal(encoded, data)
}

// isEncodingOf tells whether value is written as text, apart from spaces and the order of keys.
func isEncodingOf(value any, text []byte) bool {
	encoded, err := json.Marshal(value)
	if err != nil {
		return false
	}
	var ours, theirs any
	return bytes.Equal(encoded, text) ||
		json.Unmarshal(encoded, &ours) == nil && json.Unmarshal(text, &theirs) == nil &&
			reflect.DeepEqual(ours, theirs)
}

func extra[T any](object reflect.Value, name string) (value T) {
	if field := object.FieldByName(name); field.IsValid() {
		return field.Interface().(T)
	}
	return value
}

// setExtra leaves an empty field nil, so that a struct that was read equals one written in code.
func setExtra(object reflect.Value, name string, content any) {
	if field, value := object.FieldByName(name), reflect.ValueOf(content); field.IsValid() && value.Len() > 0 {
		field.Set(value)
	}
}
