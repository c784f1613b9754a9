package wire

import (
	"errors"
	"fmt"
	"reflect"
	goruntime "runtime"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Convert gives the value of type T that has the JSON of from, or says what T cannot hold.
func Convert[T any](from any) (result T, err error) {
	data, err := Marshal(from)
	if err != nil {
		return result, err
	}
	var r reader
	var value T
	if r.read(data, reflect.ValueOf(&value).Elem()) == approximate {
		r.findings = append(r.findings, errors.New("a number or a quantity is out of its range"))
	}
	if err := errors.Join(append(r.findings, r.err)...); err != nil {
		return result, fmt.Errorf("%T does not fit %T: %w", from, result, err)
	}
	return value, nil
}

// isCallerStrict tells whether Kubernetes' JSON or YAML library was asked to read strictly, as
// apimachinery's strict serializers ask it. Those libraries hand no options to an UnmarshalJSON, and
// a field can keep apimachinery's type only if its struct has one. So the call stack must tell.
// Under any other decoder an unknown field stays in AsWritten, and the server is left to report it.
func isCallerStrict() bool {
	callers := make([]uintptr, 64)
	for goruntime.Callers(0, callers) == len(callers) {
		callers = make([]uintptr, 2*len(callers))
	}
	frames := goruntime.CallersFrames(callers[:goruntime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		for _, entry := range []string{"sigs.k8s.io/json.Unmarshal", "sigs.k8s.io/yaml.Unmarshal"} {
			if variant, found := strings.CutPrefix(frame.Function, entry); found {
				return variant == "Strict"
			}
		}
		if !more {
			return false
		}
	}
}

// strictError is one that callers may pass over only for a whole object. An error in a part of one
// leaves the rest unread.
func strictError(object any, findings []error) error {
	if _, isWhole := object.(runtime.Object); isWhole {
		return runtime.NewStrictDecodingError(findings)
	}
	return errors.Join(findings...)
}
