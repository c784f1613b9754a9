package wire

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const null = "null"

// fidelity says how well a Go value stands for the JSON that it was read from.
type fidelity int

const (
	exact fidelity = iota
	// respelt is the same value, which would be written in another way.
	respelt
	// approximate is the nearest value that the Go type has.
	approximate
)

// reader fills Go values from valid JSON, and stops at its first error.
type reader struct {
	path []string
	err  error
	// findings are the unknown and repeated keys, which only strict reading refuses.
	findings []error
}

// Unmarshal replaces the struct that object points to with the one in data.
func Unmarshal(data []byte, object any) error {
	if !stdjson.Valid(data) {
		return stdjson.Unmarshal(data, new(any))
	}
	var r reader
	r.read(bytes.TrimSpace(data), reflect.ValueOf(object).Elem())
	if r.err == nil && len(r.findings) > 0 && isCallerStrict() {
		return strictError(object, r.findings)
	}
	return r.err
}

func (r *reader) place() string {
	return strings.ReplaceAll(strings.Join(r.path, "."), ".[", "[")
}

func (r *reader) readAt(step string, data []byte, value reflect.Value) fidelity {
	r.path = append(r.path, step)
	result := r.read(data, value)
	r.path = r.path[:len(r.path)-1]
	return result
}

func (r *reader) read(data []byte, value reflect.Value) (result fidelity) {
	if r.err != nil || string(data) == null {
		return exact
	}
	kind := value.Kind()
	_, readsItself := value.Addr().Interface().(stdjson.Unmarshaler)
	switch {
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return r.read(data, value.Elem())
	case kind == reflect.Struct && data[0] == '{' && (!readsItself || isGenerated(value)):
		return r.readStruct(data, value)
	case isGenerated(value):
		r.fail(fmt.Errorf("expected an object for %s", value.Type()))
	case kind == reflect.String && data[0] == '"' && !readsItself:
		value.SetString(unquote(data))
	case kind == reflect.Slice && data[0] == '[' && !readsItself:
		value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		for _, item := range parts(data) {
			index := value.Len()
			value.Grow(1)
			value.SetLen(index + 1)
			result = max(result, r.readAt("["+strconv.Itoa(index)+"]", item, value.Index(index)))
		}
	case kind == reflect.Map && data[0] == '{' && !readsItself && value.Type().Key().Kind() == reflect.String:
		value.Set(reflect.MakeMap(value.Type()))
		for key, text := range parts(data) {
			name, item := reflect.ValueOf(key).Convert(value.Type().Key()), reflect.New(value.Type().Elem()).Elem()
			if value.MapIndex(name).IsValid() {
				r.find("duplicate", key)
			}
			result = max(result, r.readAt(key, text, item))
			value.SetMapIndex(name, item)
		}
	default:
		var err error
		if result, err = readScalar(data, value); err != nil {
			r.fail(err)
		}
	}
	return result
}

func (r *reader) readStruct(data []byte, value reflect.Value) (result fidelity) {
	value.SetZero()
	shape := layoutOf(value.Type())
	seen := make([]bool, len(shape.members))
	var nulls []string
	var asWritten map[string]string
	var unknown map[string]runtime.RawExtension
	for key, text := range parts(data) {
		position, declared := shape.byKey[key]
		if !declared {
			if shape.unknownFields != none {
				unknown = Merge(unknown, map[string]runtime.RawExtension{key: {Raw: bytes.Clone(text)}})
			} else {
				// The cluster's CRD may be newer than this module, and an update must not clear its fields.
				asWritten = Merge(asWritten, map[string]string{key: string(text)})
				result = max(result, respelt)
				r.find("unknown", key)
			}
			continue
		}
		member := shape.members[position]
		if seen[position] {
			r.find("duplicate", key)
		}
		seen[position] = true
		if member.nullable && string(text) == null {
			nulls = append(nulls, key)
		}
		field := value.FieldByIndex(member.index)
		read := r.readAt(key, text, field)
		// A condition leaves out an observedGeneration of 0.
		if member.optional && value.Type() == reflect.TypeFor[metav1.Condition]() && field.IsZero() {
			read = respelt
		}
		if result = max(result, read); read != exact {
			asWritten = Merge(asWritten, map[string]string{key: string(text)})
		}
	}
	if shape.asWritten == none {
		return result
	}
	// An object may have been stored before one of its fields became required.
	for position, member := range shape.members {
		if !seen[position] && !member.optional {
			asWritten = Merge(asWritten, map[string]string{member.key: ""})
		}
	}
	set(value, shape.unknownFields, unknown)
	set(value, shape.nullFields, nulls)
	set(value, shape.asWritten, asWritten)
	return exact
}

func (r *reader) fail(err error) {
	if r.err = err; len(r.path) > 0 {
		r.err = fmt.Errorf("%s: %w", r.place(), err)
	}
}

func (r *reader) find(fault, key string) {
	r.findings = append(r.findings, fmt.Errorf("%s field %q", fault, strings.TrimPrefix(r.place()+"."+key, ".")))
}
