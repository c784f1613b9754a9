/** A value that cannot be decoded or encoded. */
export class CodecError extends Error {
  override readonly name = "CodecError";
  /** The field's path, such as `spec.containers[0].name`. Empty for the value as a whole. */
  path = "";

  /** @param reason the cause, without the path */
  constructor(readonly reason: string) {
    super(reason);
  }
}

/** Names the type of a wrong value, never the value itself: it may be a secret. */
export function wrongShape(expected: string, value: unknown): CodecError {
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  const found = /^(Object|Array|String|Number|Boolean|Null|Undefined)$/.test(tag)
    ? tag.toLowerCase()
    : tag;
  return new CodecError(`expected ${expected}, found ${found}`);
}

/** Adds a step to the front of an error's path, on the way out of a walk that keeps no path. */
export function within(error: unknown, step: string | number): unknown {
  if (error instanceof CodecError) {
    const plain = typeof step === "string" && /^[\w$-]+$/.test(step);
    const rest = /^[^[]/.test(error.path) ? `.${error.path}` : error.path;
    error.path = (plain ? step : `[${JSON.stringify(step)}]`) + rest;
    error.message = `${error.path}: ${error.reason}`;
  }
  return error;
}
