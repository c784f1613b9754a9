// Values cross between the two SDKs.
import { Deployment, type DeploymentArgs } from "@kindsmith/pulumi-types/v1.34/apps/v1";
import { Service } from "@kindsmith/pulumi-types/v1.34/core/v1";
import type * as inputs from "@kindsmith/pulumi-types/v1.34/types/input";
import type * as outputs from "@kindsmith/pulumi-types/v1.34/types/output";
import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";

declare const args: DeploymentArgs;
const provider = new k8s.Provider("cluster", { context: "staging" });
const official = new k8s.apps.v1.Deployment("a", args, { provider });
const ours = new Deployment("b", args, { provider, dependsOn: official });

new k8s.apps.v1.Deployment("c", { metadata: ours.metadata, spec: ours.spec });
new Service("d", {
  metadata: official.metadata,
  spec: { selector: official.spec.selector.matchLabels },
});

// The official class has the fields of every release, so ours is not one of them.
// @ts-expect-error
export const either: k8s.apps.v1.Deployment = ours;

// An official `string` is no literal union.
// @ts-expect-error
new Deployment("e", { spec: official.spec });
new Deployment("e", { spec: official.spec as pulumi.Output<outputs.apps.v1.DeploymentSpec> });

// Only the official type requires `podSelector`.
const policy: inputs.networking.v1.NetworkPolicySpec = { policyTypes: ["Ingress"] };
// @ts-expect-error
new k8s.networking.v1.NetworkPolicy("f", { spec: policy });
new k8s.networking.v1.NetworkPolicy("f", { spec: { ...policy, podSelector: {} } });

// In an official patch, the schemas in a map keep their required fields.
declare const patch: inputs.apiextensions.v1.JSONSchemaPropsPatch;
declare const plain: inputs.apiextensions.v1.JSONSchemaProps;
// @ts-expect-error
export const refused: k8s.types.input.apiextensions.v1.JSONSchemaPropsPatch = patch;
export const accepted: k8s.types.input.apiextensions.v1.JSONSchemaPropsPatch = plain;
