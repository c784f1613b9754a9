// The types have the official SDK's shape.
import { CustomResourceDefinition } from "@kindsmith/pulumi-types/v1.34/apiextensions.k8s.io/v1";
import { Deployment, DeploymentPatch } from "@kindsmith/pulumi-types/v1.34/apps/v1";
import { ConfigMap, Service } from "@kindsmith/pulumi-types/v1.34/core/v1";
import type { v1 as events } from "@kindsmith/pulumi-types/v1.34/types/events/input";
import type { Event } from "@kindsmith/pulumi-types/v1.34/types/events/v1/output";
import type * as inputs from "@kindsmith/pulumi-types/v1.34/types/input";
import type * as outputs from "@kindsmith/pulumi-types/v1.34/types/output";
import * as pulumi from "@pulumi/pulumi";

type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;
declare function holds<_ extends true>(): void;

holds<Same<Event, outputs.events.v1.Event>>();
holds<Same<events.Event, inputs.events.v1.Event>>();
holds<Same<Event["kind"], "Event">>();
holds<Same<Event["eventTime"], string>>();
holds<Same<outputs.meta.v1.ObjectMeta, Required<outputs.meta.v1.ObjectMeta>>>();
holds<Same<outputs.core.v1.PodSpecPatch, Required<outputs.core.v1.PodSpecPatch>>>();
holds<Same<outputs.core.v1.ServicePort["targetPort"], number | string>>();
holds<Same<outputs.core.v1.ResourceRequirements["limits"], { [key: string]: string }>>();

// Any level may be a value, a promise or an output.
const text = pulumi.output("a");
new ConfigMap("a", { data: { plain: "a", promise: Promise.resolve("a"), output: text } });
new ConfigMap("a", { data: text.apply((a) => ({ a })), metadata: Promise.resolve({ name: text }) });
new ConfigMap("a", { metadata: { name: text.apply((a) => (a ? a : undefined)) } });
new Service("a", { spec: { ports: [pulumi.output({ port: 80 }), { port: pulumi.output(81) }] } });
// @ts-expect-error
new ConfigMap("a", { data: { number: 1 } });
// @ts-expect-error
new ConfigMap("a", { apiVersion: "v2" });
// @ts-expect-error
new Service("a", { status: {} });

// A patch needs nothing, at any depth, and is still checked.
new DeploymentPatch("a", { spec: { template: { spec: { containers: [{ ports: [{}] }] } } } });
// @ts-expect-error
new DeploymentPatch("a", { spec: { strategy: { type: "Rolling" } } });
// @ts-expect-error
export const port: inputs.core.v1.ContainerPort = {};

const deployment = Deployment.get("a", "default/a");
export const ready: pulumi.Output<number> = deployment.status.readyReplicas;
export const resource: pulumi.CustomResource = deployment;
export const narrowed = (value: unknown) => Deployment.isInstance(value) && value.spec.replicas;

const schema: inputs.apiextensions.v1.JSONSchemaProps = {
  x_kubernetes_preserve_unknown_fields: true,
  additionalProperties: true,
  // @ts-expect-error
  items: { typ: "string" },
};
new CustomResourceDefinition("a", {
  spec: {
    group: "example.com",
    names: { kind: "A", plural: "as" },
    scope: "Cluster",
    versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
  },
});
