/** The fields that Crossplane 2 adds to the kinds that an XRD defines. */

export type Schema = Record<string, unknown>;
type Fields = Record<string, Schema>;

/** A claim is the namespaced twin of a composite with the legacy scope. */
export type Role = "Namespaced" | "Cluster" | "LegacyCluster" | "Claim";

const TEXT = { type: "string" };
const TIME = { type: "string", format: "date-time" };

/** An object of strings. */
function reference(required: string[], optional: string[] = []) {
  const properties = Object.fromEntries([...required, ...optional].map((name) => [name, TEXT]));
  return { type: "object", required, properties };
}

const SELECTOR = {
  type: "object",
  required: ["matchLabels"],
  properties: { matchLabels: { type: "object", additionalProperties: TEXT } },
};

const CONDITION = reference(["lastTransitionTime", "reason", "status", "type"], ["message"]);

const CONDITIONS = {
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["type"],
  items: {
    ...CONDITION,
    properties: {
      ...CONDITION.properties,
      lastTransitionTime: TIME,
      observedGeneration: { type: "integer", format: "int64" },
    },
  },
};

export function addedToSpec(role: Role, defaults: { update: string; delete: string }): Fields {
  const updatePolicy = { ...TEXT, enum: ["Automatic", "Manual"] };
  const composition = {
    compositionRef: reference(["name"]),
    compositionSelector: SELECTOR,
    compositionRevisionRef: reference(["name"]),
    compositionRevisionSelector: SELECTOR,
  };
  if (role === "Claim") {
    return {
      ...composition,
      compositionUpdatePolicy: updatePolicy,
      compositeDeletePolicy: {
        ...TEXT,
        enum: ["Background", "Foreground"],
        default: defaults.delete,
      },
      resourceRef: reference(["apiVersion", "kind", "name"]),
      writeConnectionSecretToRef: reference(["name"]),
    };
  }
  const composite = {
    ...composition,
    compositionUpdatePolicy: { ...updatePolicy, default: defaults.update },
    resourceRefs: {
      type: "array",
      "x-kubernetes-list-type": "atomic",
      items: reference(
        ["apiVersion", "kind"],
        role === "Namespaced" ? ["name"] : ["name", "namespace"],
      ),
    },
  };
  if (role !== "LegacyCluster") return { crossplane: { type: "object", properties: composite } };
  return {
    ...composite,
    claimRef: reference(["apiVersion", "kind", "namespace", "name"]),
    writeConnectionSecretToRef: reference(["name", "namespace"]),
  };
}

export function addedToStatus(role: Role): Fields {
  if (role === "Namespaced" || role === "Cluster") return { conditions: CONDITIONS };
  return {
    conditions: CONDITIONS,
    connectionDetails: { type: "object", properties: { lastPublishedTime: TIME } },
    claimConditionTypes: { type: "array", "x-kubernetes-list-type": "set", items: TEXT },
  };
}
