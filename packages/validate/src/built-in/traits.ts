// Where the server's validation departs from what the spec says of a type.
import type { TypeInfo } from "@kindsmith/runtime/v1";

/** Fields that the spec requires and the server does not, by class name without its version. */
export const OPTIONAL: Record<string, string> = {
  AuthenticationTokenRequest: "spec",
  CSIDriver: "spec",
  CSINode: "spec",
  CSINodeSpec: "drivers",
  CoreEvent: "involvedObject",
  DeviceCapacity: "value",
  DeviceClass: "spec",
  EndpointSlice: "endpoints",
  ForZone: "name",
  HTTPHeader: "value",
  LimitRangeSpec: "limits",
  NamedResourcesIntSlice: "ints",
  NamedResourcesResources: "instances",
  NamedResourcesStringSlice: "strings",
  NetworkPolicySpec: "podSelector",
  PodFailurePolicy: "rules",
  PodFailurePolicyOnPodConditionsPattern: "status",
  PreferredSchedulingTerm: "preference",
  ResourceClaim: "spec",
  ResourceClaimTemplate: "spec",
  ResourceClaimTemplateSpec: "spec",
  ResourceResourceClaim: "spec",
  RoleRef: "apiGroup",
  ScaleIOPersistentVolumeSource: "secretRef",
  ScaleIOVolumeSource: "secretRef",
  StatefulSetSpec: "serviceName",
  StorageTokenRequest: "audience",
  StorageVersion: "spec",
  SuccessPolicy: "rules",
  Sysctl: "value",
  TokenRequestSpec: "audiences",
};

/** A field that the server may discard before it validates, by class. */
export const DISCARDED: Record<string, string> = {
  V1NodeSpec: "configSource",
  V1PersistentVolumeClaimSpec: "dataSource",
};

/** Fields that older servers only decode, with the first minor that validates them. */
export const VALIDATED_SINCE: Record<string, Record<string, number>> = {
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
    const optional = [OPTIONAL[name.replace(/V\d+((alpha|beta)\d+)?/, "")], kind && "status"];
    traits = {
      // A missing number or boolean is zero or false to the server, so rules decide on those.
      required: [...fields]
        .filter(([, { type, required }]) => required && !/^(integer|number|boolean)$/.test(type))
        .map(([field]) => field)
        .filter((field) => !isList && !optional.includes(field)),
      // Metadata is judged by its owner: in full for a kind, and in part for a template.
      unjudged: new Set(["metadata", kind && "status", DISCARDED[name]]),
      since: VALIDATED_SINCE[name],
    };
    known.set(fields, traits);
  }
  return traits;
}
