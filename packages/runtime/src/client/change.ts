import type { StoredObject } from "./collection.js";
import { whileReread } from "./conditions.js";
import type { Change } from "./resource-types.js";

const { isDeepStrictEqual } = process.getBuiltinModule("node:util");

/**
 * The object as a change leaves it, or the copy that the change returns.
 *
 * @param reconciled the state of the object that the caller has acted on, if it said
 */
export async function changedBy(
  change: Change<StoredObject>,
  current: StoredObject,
  reconciled: StoredObject | undefined,
): Promise<object> {
  const { uid, resourceVersion } = current.metadata;
  const parts = partsOf(current, new Set());
  const result = await whileReread(current, reconciled, () => change(current));
  const { metadata } = (result ?? {}) as Partial<StoredObject>;
  if (result !== current && uid && metadata?.uid === uid) {
    // Without the version, the copy would overwrite what others wrote in the meantime.
    return { ...(result as object), metadata: { ...metadata, resourceVersion } };
  }
  // An arrow function returns whatever it assigned or removed, and that is no copy.
  const partsAfter = partsOf(current, new Set());
  const isLost = (value: unknown): boolean => {
    if (parts.has(value) || partsAfter.has(value)) return false;
    return Array.isArray(value) ? value.some(isLost) : isData(value);
  };
  if (!isLost(result)) return current;
  throw new TypeError(
    "the change returned an object without the uid of the one that it was given; return a whole copy, as in { ...object, spec }, or change it in place",
  );
}

/** The top-level fields in which two wire forms differ. */
export function changedFields(before: Record<string, unknown>, after: Record<string, unknown>) {
  const fields = Object.keys({ ...before, ...after });
  return fields.filter((field) => !isDeepStrictEqual(before[field], after[field]));
}

/**
 * The top-level fields that a patch or an apply means to set. An object that came from the server
 * names none, because it holds every field, changed or not.
 */
export function patchedFields(patch: object): string[] {
  if (Array.isArray(patch)) {
    return patch.flatMap(({ op, path }) => (op === "test" ? [] : (path.split("/")[1] ?? [])));
  }
  if (isFromServer(patch)) return [];
  const { apiVersion: _, kind: __, metadata, ...rest } = patch as Partial<StoredObject>;
  const { name, namespace, uid, resourceVersion, ...more } = metadata ?? {};
  const fields = Object.entries({ ...rest, metadata: more });
  return fields.filter(([, value]) => !isDeepStrictEqual(value, {})).map(([field]) => field);
}

export function isFromServer(object: object): object is StoredObject {
  const { metadata } = object as Partial<StoredObject>;
  return !!metadata?.uid && "creationTimestamp" in metadata;
}

function partsOf(value: unknown, parts: Set<unknown>): Set<unknown> {
  if (typeof value !== "object" || value === null || parts.has(value)) return parts;
  parts.add(value);
  for (const member of Object.values(value)) partsOf(member, parts);
  return parts;
}

/** Unlike a Date or a Map, which a function may return by the way. */
const isData = (value: unknown) => Object.prototype.toString.call(value) === "[object Object]";
