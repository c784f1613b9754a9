import type { Unguarded } from "../object-types/apply.js";
import { ANY, typeOfInstance } from "./resolved-type.js";
import { ENCODE, walk } from "./walk.js";

/**
 * The wire form of `T`, with times as text. As in a Pulumi output, no field is optional, so that it
 * fits tools which require more fields than the spec does. An absent field is still `undefined`.
 */
export type Plain<T> = 0 extends 1 & T
  ? T
  : T extends Date
    ? string
    : T extends readonly (infer Item)[]
      ? Plain<Item>[]
      : T extends object
        ? { [Field in keyof T]-?: Plain<Unguarded<Exclude<T[Field], undefined>>> }
        : T;

/**
 * Copies a model, a part of one or a list of them as plain data, for a tool such as cdk8s or
 * Pulumi. An instance of a kind gets its `apiVersion` and `kind` if it came without them.
 *
 * @throws {@link CodecError} for a value of the wrong shape
 */
export function toPlain<T>(value: T): Plain<T> {
  if (Array.isArray(value)) return value.map(toPlain) as Plain<T>;
  const json = walk(value, ANY, ENCODE, 0);
  const kind = typeOfInstance(value as object)?.kind;
  return (
    kind ? { apiVersion: kind.apiVersion, kind: kind.kind, ...(json as object) } : json
  ) as Plain<T>;
}
