import type { KindInfo, ModelClass, Schema, TypeInfo } from "../schema.js";
import { infoOfInstance, typeInfo } from "../type-info.js";

/** A type as the codec reads it. */
export interface ResolvedType {
  kind: KindInfo | undefined;
  prototype: object;
  /** Make an empty instance without its constructor, and an empty object for the wire form. */
  Instance: new () => Record<string, unknown>;
  Wire: new () => Record<string, unknown>;
  steps: ReadonlyMap<string, Step>;
  /** Stands before the first field, to hold its `next`. */
  start: Step;
  /** Wire names by client-node's names, for the few types that it renames fields of. */
  aliases: ReadonlyMap<string, string> | undefined;
}

/** The part of a schema that the codec reads. All steps have one layout, which keeps its loop quick. */
export interface Step {
  type: Schema["type"] | "opaque";
  /** Any string is a value of this type, just as it is. */
  takesStrings: boolean;
  items: Step | undefined;
  model: ModelClass | undefined;
  /** The model's type, from its first use on. */
  resolved: ResolvedType | undefined;
  /** The name of its field, if it is one's. */
  key: string | undefined;
  /** The field that last came after this one. Objects of one type mostly have their keys in one order. */
  next: Step | undefined;
}

const TYPES_OF_STRINGS: Schema["type"][] = ["string", "quantity", "int-or-string", "any"];

export function stepFor({ type, items, model, opaque }: Schema, key?: string): Step {
  return {
    type: opaque ? "opaque" : type,
    takesStrings: !opaque && TYPES_OF_STRINGS.includes(type),
    items: items && stepFor(items),
    model,
    resolved: undefined,
    key,
    next: undefined,
  };
}

export const ANY: Step = /*#__PURE__*/ stepFor({ type: "any" });

const resolved = new WeakMap<TypeInfo, ResolvedType>();

export function resolvedType(model: ModelClass): ResolvedType {
  return resolve(typeInfo(model));
}

/** The type of a generated class's instance; undefined for any other object. */
export function typeOfInstance(value: object): ResolvedType | undefined {
  const info = infoOfInstance(value);
  return info && resolve(info);
}

function resolve(info: TypeInfo): ResolvedType {
  let type = resolved.get(info);
  if (type) return type;
  const steps = new Map<string, Step>();
  let aliases: Map<string, string> | undefined;
  info.fields.forEach((schema, key) => {
    steps.set(key, stepFor(schema, key));
    if (schema.alias) aliases = (aliases ?? new Map()).set(schema.alias, key);
  });
  const { prototype } = info.model;
  type = {
    kind: info.kind,
    prototype,
    Instance: allocator(prototype),
    Wire: allocator(Object.prototype),
    steps,
    start: stepFor({ type: "any" }),
    aliases,
  };
  resolved.set(info, type);
  return type;
}

/** Engines size the objects of each constructor to fit, but must grow those of `Object.create`. */
function allocator(prototype: object): ResolvedType["Instance"] {
  function Blank() {}
  Blank.prototype = prototype;
  return Blank as unknown as ResolvedType["Instance"];
}
