/** Drops the members that are undefined, so that the model equals its own JSON. */
export function compact<T extends object>(object: T): T {
  const result: Partial<T> = {};
  for (const key in object) if (object[key] !== undefined) result[key] = object[key];
  return result as T;
}
