import type { Shape, TypeDef } from "../kit/index.js";

export const META = "k8s.io/apimachinery/pkg/apis/meta/v1";
export const RUNTIME = "k8s.io/apimachinery/pkg/runtime";

/** A map's `key` is `string` unless it is given. */
export type GoType = NamedType | { form: "pointer" | "slice" | "map"; of: GoType; key?: GoType };

export interface NamedType {
  form: "named";
  name: string;
  /** The import path of a type of apimachinery. */
  library?: string;
  /** The group version of a generated type. */
  module?: string;
  /** Whether an assignment would share memory, so that copying takes `DeepCopyInto`. */
  deep?: true;
  /** Whether it writes ordinary values in another way than it read them, as `500m` for `0.5`. */
  normalized?: true;
}

export const builtIn = (name: string): NamedType => ({ form: "named", name });
export const metaType = (name: string): NamedType => ({
  ...builtIn(name),
  library: META,
  deep: true,
});

const normalized = (type: NamedType): NamedType => ({ ...type, normalized: true });

export const RAW_JSON: NamedType = { ...builtIn("RawExtension"), library: RUNTIME, deep: true };
export const QUANTITY: NamedType = {
  ...builtIn("Quantity"),
  library: "k8s.io/apimachinery/pkg/api/resource",
  deep: true,
  normalized: true,
};

/** The types of the module `meta/v1` that the oldest apimachinery that we allow has. */
const META_TYPES = new Set(
  `APIGroup APIGroupList APIResource APIResourceList APIVersions Condition DeleteOptions
  FieldSelectorRequirement GroupVersionForDiscovery LabelSelector LabelSelectorRequirement ListMeta
  ManagedFieldsEntry ObjectMeta OwnerReference Preconditions ServerAddressByClientCIDR Status
  StatusCause StatusDetails WatchEvent`.split(/\s+/),
);

const CONDITION_FIELDS =
  "lastTransitionTime:time message:string observedGeneration?:integer reason:string status:string type:string";

/**
 * Apimachinery's own struct for a type. A CRD spells out the standard condition, which is known by
 * its fields, so that functions such as `meta.SetStatusCondition` take it.
 */
export function libraryTypeOf(type: TypeDef): NamedType | undefined {
  const isMeta = type.module === "meta/v1" && META_TYPES.has(type.name);
  if (isMeta && type.name !== "Condition") return metaType(type.name);
  const fields = type.fields.map(({ name, required, shape }) => {
    const mayBeLeftOut = !required || shape.nullable || shape.default !== undefined;
    return `${name}${mayBeLeftOut ? "?" : ""}:${shape.type}`;
  });
  if (!isMeta && (type.open || fields.join(" ") !== CONDITION_FIELDS)) return undefined;
  return normalized(metaType("Condition"));
}

/** The type of a shape that is no list, map or struct, whatever its enum. */
export function scalarType(shape: Shape): GoType {
  switch (shape.type) {
    case "string":
      return shape.format === "byte" && !shape.enum
        ? { form: "slice", of: builtIn("byte") }
        : builtIn("string");
    case "integer":
      return builtIn(shape.format === "int32" ? "int32" : "int64");
    case "number":
      return builtIn("float64");
    case "boolean":
      return builtIn("bool");
    case "time":
      return normalized(metaType("Time"));
    case "micro-time":
      return normalized(metaType("MicroTime"));
    case "quantity":
      return QUANTITY;
    case "int-or-string":
      // A CRD has no type for quantities. It gives them a pattern that lists the binary suffixes.
      return shape.checks?.pattern?.includes("[KMGTPE]i")
        ? QUANTITY
        : { ...builtIn("IntOrString"), library: "k8s.io/apimachinery/pkg/util/intstr" };
    default:
      return RAW_JSON;
  }
}

/** A type that can be nil, as slices and maps already can. */
export function nilable(type: GoType): GoType {
  return type.form === "named" ? { form: "pointer", of: type } : type;
}

export function innermost(type: GoType): NamedType {
  return type.form === "named" ? type : innermost(type.of);
}

const PREFIXES = { pointer: "*", slice: "[]", map: "map[string]" };

/** @param qualify gives a named type as the file or the surface at hand writes it */
export function spellType(type: GoType, qualify: (type: NamedType) => string): string {
  if (type.form === "named") return qualify(type);
  const prefix = type.key ? `map[${spellType(type.key, qualify)}]` : PREFIXES[type.form];
  return prefix + spellType(type.of, qualify);
}
