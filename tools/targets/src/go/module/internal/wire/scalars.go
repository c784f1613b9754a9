package wire

import (
	"bytes"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/json"
)

// readScalar reads a value that has no fields to fill. A server stores more under a schema than
// the matching Go type reads, and one such value must not make a whole list unreadable.
func readScalar(data []byte, value reflect.Value) (fidelity, error) {
	pointer := value.Addr().Interface()
	if _, isQuantity := pointer.(*resource.Quantity); isQuantity && hugeExponent.Match(data) {
		return approximate, nil
	}
	var err error
	if self, readsItself := pointer.(interface{ UnmarshalJSON([]byte) error }); readsItself {
		// json.Unmarshal would first scan it twice, and managed fields are most of an object.
		err = self.UnmarshalJSON(data)
	} else {
		err = json.Unmarshal(data, pointer)
	}
	if err == nil {
		return fidelityOf(data, pointer), nil
	}
	isString, isNumber := data[0] == '"', data[0] == '-' || '0' <= data[0] && data[0] <= '9'
	switch typed := pointer.(type) {
	case *metav1.Time:
		if isString && parseTime(unquote(data), &typed.Time) {
			return respelt, nil
		}
	case *metav1.MicroTime:
		if isString && parseTime(unquote(data), &typed.Time) {
			return respelt, nil
		}
	case *resource.Quantity:
		if isString {
			return approximate, nil
		}
	case *intstr.IntOrString:
		if isNumber {
			// IntValue reads these digits, which do not fit in IntVal.
			*typed = intstr.FromString(string(data))
			return approximate, nil
		}
	}
	if isNumber && value.CanInt() {
		number, _ := strconv.ParseFloat(string(data), 64)
		// The server takes a number for an integer if it is within a billionth of one.
		if whole := math.Round(number); math.Abs(number-whole) <= 1e-8*math.Abs(number) {
			// For a number beyond the type's range, ParseInt gives the nearest that is in it.
			nearest, _ := strconv.ParseInt(strconv.FormatFloat(whole, 'f', 0, 64), 10, value.Type().Bits())
			value.SetInt(nearest)
			return approximate, nil
		}
	}
	return exact, err
}

// hugeExponent matches quantities that apimachinery would take minutes to round.
var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d{3}`)

func fidelityOf(data []byte, pointer any) fidelity {
	switch pointer.(type) {
	case *metav1.Time, *metav1.MicroTime, *resource.Quantity, *[]byte:
	default:
		if !reflect.ValueOf(pointer).Elem().CanFloat() {
			return exact
		}
	}
	if written, _ := json.Marshal(pointer); !bytes.Equal(written, data) {
		return respelt
	}
	return exact
}

// serverTime is what the server takes for a date-time: either case, any character before the
// fraction, any two digits in the offset, and more text after a second T.
var serverTime = regexp.MustCompile(`(?i)^(.{10})t(.{8})(?:.(\d+))?(?:z|([-+])(\d\d):(\d\d))(?:t|$)`)

func parseTime(text string, into *time.Time) bool {
	match := serverTime.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	moment, err := time.Parse(time.DateTime, match[1]+" "+match[2]+"."+match[3]+"0")
	offset, _ := time.ParseDuration(match[4] + match[5] + "h" + match[6] + "m")
	*into = moment.Add(-offset).Local()
	return err == nil
}
