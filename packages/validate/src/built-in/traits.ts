// Where the server's validation departs from what the spec says of a type.
import type { TypeInfo } from "@kindsmith/runtime/v1";

/** Fields that the spec requires and the server does not, by class. */
const OPTIONAL: Record<string, string> = {
  AuthenticationV1TokenRequest: "spec",
  ResourceV1ResourceClaim: "spec",
  V1DeviceCapacity: "value",
  V1DeviceClass: "spec",
  V1ResourceClaimTemplate: "spec",
  V1TokenRequestSpec: "audiences",
  CoreV1Event: "involvedObject",
  StorageV1TokenRequest: "audience",
  V1CSIDriver: "spec",
  V1CSINode: "spec",
  V1CSINodeSpec: "drivers",
  V1EndpointSlice: "endpoints",
  V1ForZone: "name",
  V1HTTPHeader: "value",
  V1LimitRangeSpec: "limits",
  V1NetworkPolicySpec: "podSelector",
  V1PodFailurePolicy: "rules",
  V1PodFailurePolicyOnPodConditionsPattern: "status",
  V1PreferredSchedulingTerm: "preference",
  V1ResourceClaimTemplateSpec: "spec",
  V1RoleRef: "apiGroup",
  V1ScaleIOPersistentVolumeSource: "secretRef",
  V1ScaleIOVolumeSource: "secretRef",
  V1StatefulSetSpec: "serviceName",
  V1SuccessPolicy: "rules",
  V1Sysctl: "value",
  V1alpha1StorageVersion: "spec",
  V1alpha2NamedResourcesIntSlice: "ints",
  V1alpha2NamedResourcesResources: "instances",
  V1alpha2NamedResourcesStringSlice: "strings",
  V1beta1ResourceClaimTemplateSpec: "spec",
  V1beta2ResourceClaimTemplateSpec: "spec",
};

/** A field that the server may discard before it validates, by class. */
const DISCARDED: Record<string, string> = {
  V1NodeSpec: "configSource",
  V1PersistentVolumeClaimSpec: "dataSource",
};

/** Fields that older servers only decode, with the first minor that validates them. */
const VALIDATED_SINCE: Record<string, Record<string, number>> = {
  V1StatefulSetSpec: { template: 34, volumeClaimTemplates: 34 },
};

export interface Traits {
  /** Fields that must be given and not empty. */
  required: string[];
  /** Fields in which only what cannot be decoded is refused. */
  unjudged: Set<string | undefined>;
  since: Record<string, number> | undefined;
}

const known = new WeakMap<TypeInfo["fields"], Traits>();

export function traitsOf({ name, fields, kind }: TypeInfo): Traits {
  let traits = known.get(fields);
  if (!traits) {
    const isList = kind && !kind.plural && fields.has("items");
    traits = {
      // A missing number or boolean is zero or false to the server, so rules decide on those.
      required: [...fields]
        .filter(([, { type, required }]) => required && !/^(integer|number|boolean)$/.test(type))
        .map(([field]) => field)
        .filter((field) => !isList && field !== OPTIONAL[name]),
      // Metadata is judged by its owner: in full for a kind, and in part for a template.
      unjudged: new Set(["metadata", kind && "status", DISCARDED[name]]),
      since: VALIDATED_SINCE[name],
    };
    known.set(fields, traits);
  }
  return traits;
}
