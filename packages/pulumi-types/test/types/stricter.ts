// Each mistake compiles with the official SDK, and is an error with ours.

import * as v30 from "@kindsmith/pulumi-types/v1.30";
import * as v34 from "@kindsmith/pulumi-types/v1.34";
import { Deployment } from "@kindsmith/pulumi-types/v1.34/apps/v1";
import { Pod, Service } from "@kindsmith/pulumi-types/v1.34/core/v1";
import type * as inputs from "@kindsmith/pulumi-types/v1.34/types/input";
import * as k8s from "@pulumi/kubernetes";

const { Pod: OfficialPod, Service: OfficialService } = k8s.core.v1;

// A misspelt enum
new OfficialPod("a", { spec: { containers: [{ name: "a", imagePullPolicy: "Allways" }] } });
// @ts-expect-error
new Pod("a", { spec: { containers: [{ name: "a", imagePullPolicy: "Allways" }] } });
new Pod("a", { spec: { containers: [{ name: "a", imagePullPolicy: "Always" }] } });

new OfficialService("a", { spec: { type: "Loadbalancer" } });
// @ts-expect-error
new Service("a", { spec: { type: "Loadbalancer" } });

// The same, in a comparison with an output
OfficialService.get("a", "default/a").spec.type.apply((type) => type === "Nodeport");
// @ts-expect-error
Service.get("a", "default/a").spec.type.apply((type) => type === "Nodeport");

// No arguments, which throws when the program runs
new k8s.apps.v1.Deployment("a");
// @ts-expect-error
new Deployment("a");
// @ts-expect-error
new Deployment("a", { metadata: { name: "a" } });

// An API version that the cluster no longer serves
new k8s.batch.v1beta1.CronJob("a");
// @ts-expect-error
new v34.batch.v1beta1.CronJob("a");

new k8s.flowcontrol.v1beta3.FlowSchema("a");
new v30.flowcontrol.v1beta3.FlowSchema("a");
// @ts-expect-error
new v34.flowcontrol.v1beta3.FlowSchema("a");

// One that it does not serve yet
new k8s.networking.v1.ServiceCIDR("a");
new v34.networking.v1.ServiceCIDR("a");
// @ts-expect-error
new v30.networking.v1.ServiceCIDR("a");

// A field that went in 1.31
export const official: k8s.types.input.core.v1.PodResourceClaim = { name: "a", source: {} };
export const before: v30.types.input.core.v1.PodResourceClaim = { name: "a", source: {} };
// @ts-expect-error
export const after: inputs.core.v1.PodResourceClaim = { name: "a", source: {} };

// A field that came after 1.30
new OfficialPod("a", { spec: { containers: [], hostnameOverride: "a" } });
new Pod("a", { spec: { containers: [], hostnameOverride: "a" } });
// @ts-expect-error
new v30.core.v1.Pod("a", { spec: { containers: [], hostnameOverride: "a" } });

// A list, which the provider refuses to create
new k8s.core.v1.PodList("a", { items: [] });
// @ts-expect-error
new v34.core.v1.PodList("a", { items: [] });
