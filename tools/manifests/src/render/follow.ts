import { isDeepStrictEqual } from "node:util";
import type { Key } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/internal";

/** The keys by which Kubernetes merges the items of its lists. */
const MERGE_KEYS = ["mountPath", "containerPort", "port", "name", "ip", "topologyKey"];

/** The value at a path, or undefined. */
export function memberAt(value: unknown, path: readonly Key[]): unknown {
  let found = value;
  for (const step of path) {
    if (typeof found !== "object" || found === null || !Object.hasOwn(found, step))
      return undefined;
    found = (found as Record<Key, unknown>)[step];
  }
  return found;
}

/**
 * Follows a path of a built value through a value that went into it, as far as that has it. A list
 * item may have another index there.
 */
export function follow(written: unknown, built: unknown, steps: readonly Key[]) {
  const path: Key[] = [];
  let [value, result] = [written, built];
  for (const step of steps) {
    const key = typeof step === "number" ? indexOfItem(value, result, step) : step;
    const next = memberAt(value, [key]);
    if (next === undefined) break;
    path.push(key);
    [value, result] = [next, memberAt(result, [step])];
  }
  return { path, value };
}

function indexOfItem(written: unknown, built: unknown, index: number): number {
  if (!Array.isArray(written) || !Array.isArray(built)) return -1;
  const item: unknown = built[index];
  const key = isObject(item) && MERGE_KEYS.find((each) => typeof item[each] !== "undefined");
  const identity = (each: unknown) => (key ? memberAt(each, [key]) : each);
  const isSame = (each: unknown) => isDeepStrictEqual(identity(each), identity(item));
  if (isSame(written[index])) return index;
  const found = written.findIndex(isSame);
  return found < 0 && !key && written.length === built.length ? index : found;
}
