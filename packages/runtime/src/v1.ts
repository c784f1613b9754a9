/**
 * What generated code calls. A generated package works with every later runtime of the same major
 * version. Programs import these from the generated package, and not from here.
 *
 * @module
 */
export * from "./builders.js";
export { type DecodeOptions, decode, encode, type InitOf, type JsonObject } from "./codec/codec.js";
export { convert, type Like } from "./codec/convert.js";
export { CodecError } from "./codec/error.js";
export { type Plain, toPlain } from "./codec/plain.js";
export { exactInteger, parseJson, stringifyJson } from "./json.js";
export { model } from "./model.js";
export type {
  Apply,
  JsonPatchOperation,
  MergePatch,
  StrategicMergePatch,
} from "./object-types/apply.js";
export type { Fields } from "./object-types/facts.js";
export type { Stored } from "./object-types/stored.js";
export type * from "./schema.js";
export {
  createSerializer,
  type KindClass,
  type KubernetesObject,
  type Serializer,
} from "./serializer.js";
export { typeInfo } from "./type-info.js";
export type { Branch, Checks, Json, Rule } from "./vocabulary.js";

/**
 * The value of a field that `@kubernetes/client-node` renames. Only a constructor, `decode` or an
 * assignment to an instance gives an object both names, so a literal cannot supply this.
 */
export type Constructed<T> = T & { readonly "use the class's constructor": true };

/** In a custom resource, the server reads null in an optional field as leaving it out. */
export type NullIfOptional<T> = { [K in keyof T]: undefined extends T[K] ? T[K] | null : T[K] };
