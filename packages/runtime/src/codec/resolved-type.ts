import type { KindInfo, ModelClass, Schema, SchemaType, TypeInfo } from "../schema.js";
import { infoOfInstance, typeInfo } from "../type-info.js";

/** A type as the codec reads it. */
export interface ResolvedType {
  kind: KindInfo | undefined;
  prototype: object;
  /** Make an empty instance without its constructor, and an empty object for the wire form. */
  Instance: new () => Record<string, unknown>;
  Wire: new () => Record<string, unknown>;
  steps: ReadonlyMap<string, Step>;
  /** Wire names by client-node's names, for the few types that it renames fields of. */
  aliases: ReadonlyMap<string, string> | undefined;
}

/** The part of a schema that the codec reads. All steps have one layout, which keeps its loop quick. */
export interface Step {
  type: SchemaType | "opaque";
  items: Step | undefined;
  model: ModelClass | undefined;
  /** The model's type, from its first use on. */
  resolved: ResolvedType | undefined;
}

export function stepFor({ type, items, model, opaque }: Schema): Step {
  return {
    type: opaque ? "opaque" : type,
    items: items && stepFor(items),
    model,
    resolved: undefined,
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
    steps.set(key, stepFor(schema));
    if (schema.alias) aliases = (aliases ?? new Map()).set(schema.alias, key);
  });
  const { prototype } = info.model;
  type = {
    kind: info.kind,
    prototype,
    Instance: allocator(prototype),
    Wire: allocator(Object.prototype),
    steps,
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
