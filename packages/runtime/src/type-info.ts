import type { ModelClass, Schema, TypeInfo } from "./schema.js";

/**
 * The method by which an instance gives its `TypeInfo`. The symbol is registered, so that classes
 * from another copy or version of the runtime are recognized; nothing else passes between them.
 */
export const TYPE: unique symbol = Symbol.for("kindsmith.type.v1");

/** What a generated class says about its type. */
export function typeInfo(model: ModelClass): TypeInfo {
  const info = typeof model === "function" ? infoOfInstance(model.prototype) : undefined;
  if (!info) throw new TypeError("expected a model class, such as V1Pod");
  return info;
}

/** The type of a generated class's instance; undefined for any other object. */
export function infoOfInstance(value: object | undefined): TypeInfo | undefined {
  return (value as { [TYPE]?: () => TypeInfo } | undefined)?.[TYPE]?.();
}

export function toSchema(type: Schema | ModelClass): Schema {
  return typeof type === "function" ? { type: "object", model: type } : type;
}
