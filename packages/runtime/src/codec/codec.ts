import type { ModelClass } from "../schema.js";
import type { Json } from "../vocabulary.js";
import { resolvedType, typeOfInstance } from "./resolved-type.js";
import { convert, ENCODE } from "./walk.js";

export interface DecodeOptions {
  /**
   * Accept a `number` past 2^53, which `JSON.parse` may have rounded. `encode` still refuses it.
   * JSON that `parseJson` read is exact, and needs no option.
   */
  allowLargeIntegers?: boolean;
}

/** An object in its wire form. */
export type JsonObject = { [key: string]: Json };

/** What a class's constructor takes. */
export type InitOf<M> = M extends new (init?: infer Init) => unknown ? Init : never;

/**
 * Makes an instance from wire JSON, or from an object that `@kubernetes/client-node` returned.
 * Unknown fields and nulls are kept, and the argument is left as it is.
 *
 * @throws {@link CodecError} for a value of the wrong shape, or an object of another kind
 */
export function decode<T>(model: ModelClass<T>, json: unknown, options?: DecodeOptions): T {
  const type = resolvedType(model as ModelClass);
  return convert(json, type, Object.create(model.prototype), {
    largeIntegers: options?.allowLargeIntegers,
  }) as T;
}

/**
 * Gives the wire form of an instance or a literal, and leaves it as it is.
 *
 * @throws {@link CodecError} for a value of the wrong shape, or an object of another kind
 */
export function encode<M extends ModelClass>(
  model: M,
  value: InstanceType<M> | InitOf<M>,
): JsonObject;
/** Gives the wire form of an instance, which knows its own class. */
export function encode(instance: object): JsonObject;
export function encode(first: object, value?: unknown): JsonObject {
  const type =
    typeof first === "function" ? resolvedType(first as ModelClass) : typeOfInstance(first);
  if (!type)
    throw new TypeError("this is no model instance; name its class, as in encode(V1Pod, pod)");
  return convert(typeof first === "function" ? value : first, type, {}, ENCODE) as JsonObject;
}
