// Where the server's validation departs from what the spec says of a type.
import type { TypeInfo } from "@kindsmith/runtime/v1";

/** Fields that the spec requires and the server does not, by class. */
const OPTIONAL: Record<string, string> = {
  V1EndpointSlice: "endpoints",
  V1HTTPHeader: "value",
  V1RoleRef: "apiGroup",
  V1Sysctl: "value",
  V1LimitRangeSpec: "limits",
  V1PreferredSchedulingTerm: "preference",
};

/** Fields that the server decodes and then discards or leaves unvalidated, by class. */
const UNJUDGED: Record<string, string> = {
  V1StatefulSetSpec: "volumeClaimTemplates",
};

export interface Traits {
  /** Fields that must be given and not empty. */
  required: string[];
  /** Fields in which only what cannot be decoded is refused. */
  unjudged: Set<string>;
}

const known = new WeakMap<TypeInfo["fields"], Traits>();

export function traitsOf({ name, fields, kind }: TypeInfo): Traits {
  let traits = known.get(fields);
  if (!traits) {
    const optional = OPTIONAL[name]?.split(" ") ?? [];
    const isList = kind && !kind.plural && fields.has("items");
    // A missing number or boolean is zero or false to the server, so rules decide on those.
    const required = [...fields]
      .filter(([, { type, required }]) => required && !/^(integer|number|boolean)$/.test(type))
      .map(([field]) => field)
      .filter((field) => !isList && !optional.includes(field));
    // Metadata is judged by its owner: in full for a kind, and in part for a template.
    const unjudged = [
      "metadata",
      ...(kind ? ["status"] : []),
      ...(UNJUDGED[name]?.split(" ") ?? []),
    ];
    traits = { required, unjudged: new Set(unjudged) };
    known.set(fields, traits);
  }
  return traits;
}
