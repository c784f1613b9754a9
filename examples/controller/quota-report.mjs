// A controller that keeps a ConfigMap named quota-report in one namespace, with the total CPU and
// memory that its Deployments request.
//
//   KUBECONFIG=./kubeconfig node quota-report.mjs NAMESPACE
import { decode } from "@kindsmith/models";
import { lossless } from "@kindsmith/models/client-node";
import { Quantity } from "@kindsmith/models/quantity";
import * as models from "@kindsmith/models/v1.34";
import {
  AppsV1Api,
  KubeConfig,
  KubernetesObjectApi,
  makeInformer,
  PatchStrategy,
} from "@kubernetes/client-node";

const namespace = process.argv[2] ?? "default";
const config = new KubeConfig();
config.loadFromDefault();
const apps = lossless(config.makeApiClient(AppsV1Api), models);
const objects = lossless(KubernetesObjectApi.makeApiClient(config), models);

const informer = makeInformer(config, `/apis/apps/v1/namespaces/${namespace}/deployments`, () =>
  apps.listNamespacedDeployment({ namespace }),
);

/**
 * @param {models.V1Deployment} deployment
 * @param {string} resource
 */
function requested({ spec }, resource) {
  const containers = spec?.template.spec?.containers ?? [];
  const perPod = Quantity.sum(
    containers.map((container) => container.resources?.requests?.[resource]),
  );
  return perPod.multiply(spec?.replicas ?? 1);
}

async function reconcile() {
  // Watch events arrive as plain JSON, and listed objects as instances; decode takes both.
  const deployments = informer.list().map((object) => decode(models.V1Deployment, object));
  /** @param {string} resource */
  const total = (resource) =>
    String(Quantity.sum(deployments.map((each) => requested(each, resource))));
  const report = new models.V1ConfigMap({
    metadata: { name: "quota-report", namespace },
    data: { deployments: String(deployments.length), cpu: total("cpu"), memory: total("memory") },
  });
  await objects.patch(
    report,
    undefined,
    undefined,
    "quota-report",
    true,
    PatchStrategy.ServerSideApply,
  );
  console.log(JSON.stringify(report.data));
}

// One pass at a time, so that an older report never overwrites a newer one.
let queue = Promise.resolve();
function enqueue() {
  queue = queue.then(reconcile).catch((error) => {
    console.error(error.message);
    setTimeout(enqueue, 5000);
  });
}

informer.on("add", enqueue);
informer.on("update", enqueue);
informer.on("delete", enqueue);
informer.on("error", (error) => {
  console.error(error.message);
  setTimeout(() => informer.start(), 5000);
});
await informer.start();
enqueue();
