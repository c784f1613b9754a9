// Where `@pulumi/kubernetes` departs from the specs, and programs or stacks depend on it.
import { providerKey } from "@kindsmith/runtime/internal";
import { type Api, type Field, type Kind, kindsByType, type TypeDef } from "../kit/index.js";

/**
 * Fields that the official types require and the specs of some minors do not. Ours follow, so that
 * our values pass to official resources.
 */
const ALSO_REQUIRED = new Set([
  "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding.spec",
  "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBindingSpec.policyName",
  "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBindingSpec.validationActions",
  "apps/v1/ControllerRevision.data",
  "apps/v1/DaemonSet.spec",
  "apps/v1/Deployment.spec",
  "apps/v1/ReplicaSet.spec",
  "apps/v1/StatefulSet.spec",
  "autoscaling/v1/HorizontalPodAutoscaler.spec",
  "autoscaling/v2/HorizontalPodAutoscaler.spec",
  "batch/v1/CronJob.spec",
  "coordination.k8s.io/v1alpha2/LeaseCandidate.spec",
  "coordination.k8s.io/v1beta1/LeaseCandidate.spec",
  "flowcontrol.apiserver.k8s.io/v1/FlowSchema.spec",
  "flowcontrol.apiserver.k8s.io/v1/LimitedPriorityLevelConfiguration.limitResponse",
  "flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration.spec",
  "networking.k8s.io/v1/IPAddress.spec",
  "networking.k8s.io/v1beta1/IPAddress.spec",
  // Left optional, it would keep every pod spec of ours from passing to an official resource.
  "core/v1/ProjectedVolumeSource.sources",
  // The specs required these until 1.35 or 1.36, and the official types go on doing so.
  ...["DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"].flatMap((kind) => [
    `apps/v1/${kind}Condition.status`,
    `apps/v1/${kind}Condition.type`,
  ]),
  ...["currentHealthy", "desiredHealthy", "disruptionsAllowed", "expectedPods"].map(
    (field) => `policy/v1/PodDisruptionBudgetStatus.${field}`,
  ),
  ...["v1", "v1beta1", "v1beta2"].flatMap((version) =>
    ["DeviceClass", "ResourceClaim", "ResourceClaimTemplate", "ResourceClaimTemplateSpec"].map(
      (name) => `resource.k8s.io/${version}/${name}.spec`,
    ),
  ),
  "scheduling.k8s.io/v1/PriorityClass.value",
]);

export function isRequiredByOfficialTypes(owner: TypeDef, field: Field): boolean {
  return ALSO_REQUIRED.has(`${owner.id}.${field.name}`);
}

/** By `group/kind`, the tokens of early providers, which are aliases that the history cannot give. */
export const EXTRA_ALIASES: Record<string, string[]> = {
  "apiregistration.k8s.io/APIService": ["apiregistration/v1", "apiregistration/v1beta1"],
};

export function secretFieldsOf(kind: Kind): string[] {
  return kind.type === "core/v1/Secret" ? ["data", "stringData"] : [];
}

/** The provider must read an object back. It makes an exception for Binding. */
export function isManageable({ type, resource }: Kind): boolean {
  const verbs = resource?.verbs ?? [];
  return verbs.includes("create") && (verbs.includes("get") || type === "core/v1/Binding");
}

/** In a CRD's schema, what these fields take besides a schema. The specs leave them untyped. */
const SCHEMA_OR = new Map([
  ["additionalItems", "boolean"],
  ["additionalProperties", "boolean"],
  ["items", "any[]"],
]);

/** The TypeScript type that a field takes besides that of its shape. */
export function alternativeTo(owner: TypeDef, field: Field): string | undefined {
  return !owner.custom && owner.name === "JSONSchemaProps" ? SCHEMA_OR.get(field.name) : undefined;
}

/** The API with the field names, types and required fields that a Pulumi program sees. */
export function asPulumiSeesIt(api: Api): Api {
  const kinds = kindsByType(api);
  const adapt = (type: TypeDef): TypeDef => {
    if (!type.custom) return { ...type, fields: type.fields.map((f) => builtInField(type, f)) };
    if (!type.open || !kinds.has(type.id)) return type;
    // A class cannot have arbitrary outputs, so a kind without a schema gets the usual two.
    const usual = ["spec", "status"]
      .filter((name) => !type.fields.some((field) => field.name === name))
      .map((name): Field => ({ name, shape: { type: "any" } }));
    return { ...type, fields: [...type.fields, ...usual] };
  };
  const types = Object.values(api.types).map((type) => [type.id, adapt(type)]);
  return { ...api, types: Object.fromEntries(types) };
}

function builtInField(owner: TypeDef, field: Field): Field {
  if (isRequiredByOfficialTypes(owner, field)) return { ...field, required: true };
  if (alternativeTo(owner, field)) return { ...field, shape: { type: "ref", id: owner.id } };
  // The provider turns `x_kubernetes_*` back into the wire name.
  return { ...field, name: providerKey(field.name) };
}
