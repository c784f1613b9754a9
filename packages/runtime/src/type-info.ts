import type { Step } from "./codec/step.js";
import type { ModelClass, Schema, TypeInfo } from "./schema.js";

/** A registered symbol, so that classes from another copy of the runtime are recognized. */
export const TYPE: unique symbol = Symbol.for("kindsmith.type.v1");

export interface ResolvedType extends TypeInfo {
  prototype: object;
  /** Make an empty instance without its constructor, and an empty object for the wire form. */
  Instance: new () => Record<string, unknown>;
  Wire: new () => Record<string, unknown>;
  steps: ReadonlyMap<string, Step>;
  /** Wire names by client-node's names, for the few types that it renames fields of. */
  aliases: ReadonlyMap<string, string> | undefined;
}

/** What a generated class says about its type. */
export function typeInfo(model: ModelClass): TypeInfo {
  return resolvedType(model);
}

export function resolvedType(model: ModelClass): ResolvedType {
  const type = typeof model === "function" ? typeOfInstance(model.prototype) : undefined;
  if (!type) throw new TypeError("expected a model class, such as V1Pod");
  return type;
}

/** The type of a generated class's instance; undefined for any other object. */
export function typeOfInstance(value: object | undefined): ResolvedType | undefined {
  return (value as { [TYPE]?: () => ResolvedType } | undefined)?.[TYPE]?.();
}

export function toSchema(type: Schema | ModelClass): Schema {
  return typeof type === "function" ? { type: "object", model: type } : type;
}
