// This program uses client-go: it applies a Backup's tolerations, and reads them from an informer.
package main

import (
	"context"
	"fmt"
	"log"

	"example.com/backups/apis/convert"
	storagev1 "example.com/backups/apis/storage.example.com/v1"
	"example.com/backups/apis/storage.example.com/v1/apply"
	"example.com/backups/apis/typed"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

func main() {
	ctx := context.Background()
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	config, err := clientcmd.BuildConfigFromKubeconfigGetter("", rules.Load)
	check(err)
	backups, err := typed.For[*storagev1.Backup](config)
	check(err)

	pod := corev1.PodSpec{Tolerations: []corev1.Toleration{{Key: "disk", Operator: corev1.TolerationOpExists}}}
	spec := apply.BackupSpec().WithVolume("logs")
	err = convert.Into(&spec.Tolerations, pod.Tolerations)
	check(err)
	wanted := apply.Backup("weekly", "default").WithSpec(spec)
	_, err = backups.In("default").Apply(ctx, wanted, metav1.ApplyOptions{FieldManager: "example"})
	check(err)

	informer := backups.Informer(metav1.NamespaceAll)
	go informer.RunWithContext(ctx)
	cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	backup, err := informer.Lister("default").Get("weekly")
	check(err)
	tolerations, err := convert.To[[]corev1.Toleration](backup.Spec.Tolerations)
	check(err)
	fmt.Printf("cached %s: tolerates %s\n", backup.Name, tolerations[0].Key)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
