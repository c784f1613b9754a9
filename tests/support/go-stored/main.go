// This program lists every Odd, changes its note and updates it, and then passes Kubernetes' own
// values through a CRD's copies of their types. A test puts it beside the Go example.
package main

import (
	"context"
	"fmt"
	"os"

	v1 "example.com/backups/apis/acme.io/v1"
	"example.com/backups/apis/convert"
	"example.com/backups/apis/typed"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/utils/ptr"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func thereAndBack[Ours, Theirs any](value Theirs) {
	back := must(convert.To[Theirs](must(convert.To[Ours](value))))
	fmt.Println(equality.Semantic.DeepEqual(value, back))
}

func main() {
	ctx := context.Background()
	odds := must(typed.For[*v1.Odd](must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))))).In("default")
	for _, odd := range must(odds.List(ctx, metav1.ListOptions{})).Items {
		odd.Spec.Note = ptr.To("edited")
		must(odds.Update(ctx, &odd, metav1.UpdateOptions{}))
	}

	thereAndBack[[]v1.OddSpecContainers]([]corev1.Container{{
		Name:      "web",
		Resources: corev1.ResourceRequirements{Limits: corev1.ResourceList{"cpu": resource.MustParse("500m")}},
	}})
	thereAndBack[*v1.OddSpecSelector](&metav1.LabelSelector{MatchLabels: map[string]string{"a": "b"}})
	_, err := convert.To[v1.OddSpecContainers](corev1.Container{Name: "web", Image: "nginx"})
	fmt.Println(err)
	_, err = convert.To[intstr.IntOrString](5368709120)
	fmt.Println(err)
}
