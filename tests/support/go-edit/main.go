// This program edits a generated struct between reading and writing it. A test puts it into the
// module that it generated.
package main

import (
	"encoding/json"
	"fmt"

	v1 "example.com/m/acme.io/v1"
	"example.com/m/acme.io/v1/apply"
	"example.com/m/convert"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func main() {
	var spec v1.ValuesSpec
	show := func(input string, edit func()) {
		if err := json.Unmarshal([]byte(input), &spec); err != nil {
			fmt.Println(err)
			return
		}
		edit()
		data, _ := json.Marshal(spec)
		fmt.Println(string(data))
	}
	show(`{"at":"2024-01-02T03:04:05.6+02:00","cpu":1,"maybe":null,"anything":9007199254740993}`, func() {
		spec.CPU.Add(resource.MustParse("500m"))
		spec.Maybe = []string{"set"}
	})
	show(`{"count":1}`, func() { spec.NullFields = append(spec.NullFields, "anything") })
	show(`{"cpu":true}`, func() {})
	show(`{"at":"2024-05-01t12:00:00,5+99:00","ports":[5368709120,1],"limits":{"a":"0.5","b":"0.5"}}`, func() {
		fmt.Println(spec.At.UTC(), spec.Ports[0].IntValue())
		spec.Ports = append([]intstr.IntOrString{intstr.FromInt32(2)}, spec.Ports...)
		spec.Limits["b"] = resource.MustParse("2")
	})
	show(`{"count":1,"newer":{"a":1},"holes":{"b":{"newer":2}}}`, func() {
		*spec.Count = 2
		_, err := convert.To[struct {
			Count *int64 `json:"count"`
		}](spec.Holes["b"])
		fmt.Println(err != nil)
	})

	scheme := runtime.NewScheme()
	_ = v1.AddToScheme(scheme)
	mistyped := `{"apiVersion":"acme.io/v1","kind":"Values","metadata":{"nam":"a"},
		"spec":{"cpu":1,"cpu":2,"deep":{"a":[{"b":{"cpus":1}}]}},"spek":{}}`
	for _, strict := range []serializer.CodecFactoryOptionsMutator{serializer.EnableStrict, serializer.DisableStrict} {
		var values v1.Values
		_, _, err := serializer.NewCodecFactory(scheme, strict).UniversalDeserializer().Decode([]byte(mistyped), nil, &values)
		fmt.Println(values.Spec.CPU, runtime.IsStrictDecodingError(err), err)
	}
	fmt.Println(yaml.UnmarshalStrict([]byte("cpus: 1"), &spec), yaml.Unmarshal([]byte("cpus: 1"), &spec))

	built := apply.Values("a", "b").WithLabels(map[string]string{"c": "d"}).WithSpec(
		apply.ValuesSpec().WithCount(0).WithTags().WithHoles(map[string]*apply.ValuesSpecHolesApplyConfiguration{"e": nil}))
	data, _ := json.Marshal(built)
	fmt.Println(string(data))
	// controller-runtime reads the server's answer into what it applied.
	_ = json.Unmarshal([]byte(`{"metadata":{"name":"a","managedFields":[{"manager":"b"}]}}`), built)
	data, _ = json.Marshal(built)
	fmt.Println(string(data))
}
