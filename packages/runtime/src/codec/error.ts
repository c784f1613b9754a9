import { formatPath, type PathStep } from "../path.js";

/** A value that cannot be decoded or encoded. */
export class CodecError extends Error {
  override readonly name = "CodecError";
  /** The field's path, such as `spec.containers[0].name`. Empty for the value as a whole. */
  path = "";
  /** The same path as keys and indexes. */
  readonly steps: PathStep[] = [];

  /** @param reason the cause, without the path */
  constructor(readonly reason: string) {
    super(reason);
  }
}

/** The built-in type of a value from any realm, such as `Object`, `Map` or `Date`. */
export const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

/** Names the type of a wrong value, never the value itself: it may be a secret. */
export function wrongShape(expected: string, value: unknown): CodecError {
  const tag = tagOf(value);
  const found = /^(Object|Array|String|Number|Boolean|Null|Undefined)$/.test(tag)
    ? tag.toLowerCase()
    : tag;
  return new CodecError(`expected ${expected}, found ${found}`);
}

/** Adds a step to the front of an error's path, on the way out of a walk that keeps no path. */
export function within(error: unknown, step: PathStep): unknown {
  if (error instanceof CodecError) {
    error.steps.unshift(step);
    error.path = formatPath(error.steps);
    error.message = `${error.path}: ${error.reason}`;
  }
  return error;
}
