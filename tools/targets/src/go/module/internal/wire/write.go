package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Marshal returns the JSON of a value.
func Marshal(object any) ([]byte, error) {
	return write(make([]byte, 0, 1024), reflect.ValueOf(object), nil)
}

// write appends a value's JSON to out. Whatever in it has not changed since it was read from was,
// which may be empty, is written as it stands there.
func write(out []byte, value reflect.Value, was []byte) (_ []byte, err error) {
	if len(was) > 0 && readsAs(was, value) {
		return append(out, was...), nil
	}
	switch kind := value.Kind(); {
	case kind == reflect.Invalid:
		return append(out, null...), nil
	case kind == reflect.Pointer && !value.IsNil():
		return write(out, value.Elem(), was)
	case isGenerated(value):
		return writeStruct(out, value)
	case kind == reflect.Struct || value.Type().NumMethod() > 0:
		// It may have a MarshalJSON, or tags that mean more than those of a generated struct.
	case kind == reflect.String:
		return appendString(out, value.String()), nil
	case kind == reflect.Bool:
		return strconv.AppendBool(out, value.Bool()), nil
	case value.CanInt():
		return strconv.AppendInt(out, value.Int(), 10), nil
	case kind == reflect.Slice && !value.IsNil() && value.Type().Elem().Kind() != reflect.Uint8:
		return writeList(out, value, was)
	case kind == reflect.Map && !value.IsNil() && value.Type().Key().Kind() == reflect.String:
		var old map[string][]byte
		if bytes.HasPrefix(was, []byte("{")) {
			old = maps.Collect(parts(was))
		}
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		out = append(out, '{')
		for _, key := range keys {
			if out, err = writeMember(out, key.String(), value.MapIndex(key), old[key.String()]); err != nil {
				return nil, err
			}
		}
		return closed(out, '}'), nil
	}
	if value.CanAddr() {
		value = value.Addr()
	}
	data, err := json.Marshal(value.Interface())
	return append(out, data...), err
}

func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			escaped, _ := json.Marshal(text)
			return append(out, escaped...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func appendLabel(out []byte, key string) []byte {
	return append(appendString(out, key), ':')
}

func writeList(out []byte, list reflect.Value, was []byte) (_ []byte, err error) {
	var old [][]byte
	if bytes.HasPrefix(was, []byte("[")) {
		for _, item := range parts(was) {
			old = append(old, item)
		}
	}
	out = append(out, '[')
	for i := range list.Len() {
		item := list.Index(i)
		// Items move, so each looks for its old text among all that are left.
		if at := slices.IndexFunc(old, func(text []byte) bool { return readsAs(text, item) }); at >= 0 {
			out = append(out, old[at]...)
			old = slices.Delete(old, at, at+1)
		} else if out, err = write(out, item, nil); err != nil {
			return nil, err
		}
		out = append(out, ',')
	}
	return closed(out, ']'), nil
}

func writeStruct(out []byte, value reflect.Value) (_ []byte, err error) {
	shape := layoutOf(value.Type())
	nulls := get[[]string](value, shape.nullFields)
	asWritten := get[map[string]string](value, shape.asWritten)
	unknown := maps.Clone(get[map[string]runtime.RawExtension](value, shape.unknownFields))
	out = append(out, '{')
	for i := range shape.members {
		member := &shape.members[i]
		field := value.FieldByIndex(member.index)
		was, remembered := asWritten[member.key]
		wasAbsent := remembered && was == ""
		if (member.optional || wasAbsent) && field.IsZero() {
			if !slices.Contains(nulls, member.key) {
				continue
			}
			field, was = reflect.Value{}, ""
		}
		delete(unknown, member.key)
		if out, err = write(append(out, member.label...), field, validJSON(was)); err != nil {
			return nil, fmt.Errorf("%s: %w", member.key, err)
		}
		out = append(out, ',')
	}
	for key, text := range asWritten {
		if _, declared := shape.byKey[key]; !declared && validJSON(text) != nil {
			unknown = Merge(unknown, map[string]runtime.RawExtension{key: {Raw: []byte(text)}})
		}
	}
	if len(unknown) == 0 {
		return closed(out, '}'), nil
	}
	for _, key := range slices.Sorted(maps.Keys(unknown)) {
		if out, err = writeMember(out, key, reflect.ValueOf(unknown[key]), nil); err != nil {
			return nil, err
		}
	}
	return closed(out, '}'), nil
}

// validJSON guards parts against an AsWritten that a program has filled in wrongly.
func validJSON(text string) []byte {
	if text == "" || !json.Valid([]byte(text)) {
		return nil
	}
	return []byte(strings.TrimSpace(text))
}

func writeMember(out []byte, key string, value reflect.Value, was []byte) ([]byte, error) {
	out, err := write(appendLabel(out, key), value, was)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return append(out, ','), nil
}

func closed(out []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(out, []byte(",")), bracket)
}

// readsAs tells whether text, read as the value's type, is written as the value is.
func readsAs(text []byte, value reflect.Value) bool {
	var r reader
	old := reflect.New(value.Type()).Elem()
	r.read(text, old)
	before, _ := write(nil, old, nil)
	now, err := write(nil, value, nil)
	return r.err == nil && err == nil && bytes.Equal(before, now)
}
