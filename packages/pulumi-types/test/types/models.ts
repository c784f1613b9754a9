// A model passes to our resources and to the official ones by one call, which still checks its type.
import { toPlain } from "@kindsmith/models";
import type * as models from "@kindsmith/models/v1.34";
import { apiextensions, apps, batch, core, networking } from "@kindsmith/pulumi-types/v1.34";
import * as official from "@pulumi/kubernetes";

declare const spec: models.V1DeploymentSpec;
declare const cronJob: models.V1CronJob;
declare const containers: models.V1Container[];
declare const policy: models.V1NetworkPolicy;
declare const limits: models.V1LimitRange;
declare const definition: models.V1CustomResourceDefinition;

new apps.v1.Deployment("a", { spec: toPlain(spec) });
new apps.v1.DeploymentPatch("a", { spec: toPlain(spec) });
new batch.v1.CronJob("a", toPlain(cronJob));
new core.v1.Pod("a", { spec: { containers: toPlain(containers) } });
new core.v1.LimitRange("a", toPlain(limits));
new networking.v1.NetworkPolicy("a", toPlain(policy));
new apiextensions.v1.CustomResourceDefinition("a", toPlain(definition));
new official.apps.v1.Deployment("a", { spec: toPlain(spec) });
new official.networking.v1.NetworkPolicy("a", toPlain(policy));

// @ts-expect-error another kind's spec
new batch.v1.CronJob("a", { spec: toPlain(spec) });
// @ts-expect-error another kind
new apps.v1.Deployment("a", toPlain(cronJob));

// cdk8s's ApiObject requires these two.
export const props: { apiVersion: string; kind: string } = toPlain(cronJob);
