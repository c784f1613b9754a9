package wire

import (
	"bytes"
	"encoding/json"
	"iter"
	"unicode/utf8"
)

// parts gives the members of a valid JSON object, or the items of an array with empty keys.
// encoding/json would check and copy the text again at each level of nesting.
func parts(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		rest := data[1:]
		next := func() (value []byte) {
			for rest[0] <= ' ' || rest[0] == ',' || rest[0] == ':' {
				rest = rest[1:]
			}
			length := valueLength(rest)
			value, rest = rest[:length], rest[length:]
			return value
		}
		for value := next(); len(value) > 0; value = next() {
			key := ""
			if data[0] == '{' {
				key, value = unquote(value), next()
			}
			if !yield(key, value) {
				return
			}
		}
	}
}

// valueLength measures the value at the start of data. It is 0 before a closing bracket.
func valueLength(data []byte) int {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			if depth == 0 {
				return i + 1
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth == 0 {
				return i
			}
			if depth--; depth == 0 {
				return i + 1
			}
		case ',', ' ', '\t', '\r', '\n':
			if depth == 0 {
				return i
			}
		}
	}
	return len(data)
}

// unquote reads a valid JSON string.
func unquote(data []byte) string {
	if bytes.IndexByte(data, '\\') < 0 && utf8.Valid(data) {
		return string(data[1 : len(data)-1])
	}
	var text string
	_ = json.Unmarshal(data, &text)
	return text
}
