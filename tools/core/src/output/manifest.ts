import { isDeepStrictEqual } from "node:util";
import { isObject } from "@kindsmith/runtime/internal";
import type { Json } from "../model/api.js";

type Members = Record<string, Json>;

/**
 * The text of a `package.json` that has the generator's changes and the user's.
 *
 * @param base what the generator wrote last time, without a version, so that the user's stays
 */
export function mergeManifest(base: Json, current: { value: Json; text: string }, next: string) {
  const generated: Members = JSON.parse(next);
  const merged = merge(
    { ...(base as Members), version: generated.version ?? null },
    current.value,
    generated,
  );
  if (JSON.stringify(merged) === JSON.stringify(current.value)) return current.text;
  const indent = /^[ \t]+/m.exec(current.text)?.[0] ?? 2;
  return `${JSON.stringify(merged, null, indent)}\n`;
}

/** A three-way merge. Where both sides changed one value, the generator's counts; lists keep both. */
function merge(base?: Json, current?: Json, next?: Json): Json | undefined {
  if (isDeepStrictEqual(base, next)) return current;
  if (isDeepStrictEqual(base, current)) return next;
  if (Array.isArray(base) && Array.isArray(current) && Array.isArray(next)) {
    const isIn = (list: Json[], item: Json) => list.some((each) => isDeepStrictEqual(each, item));
    return [
      ...current.filter((item) => isIn(next, item) || !isIn(base, item)),
      ...next.filter((item) => !isIn(base, item) && !isIn(current, item)),
    ];
  }
  if (!isObject(current)) return next;
  if (next !== undefined && !isObject(next)) return next;
  const member = (object: Json | undefined, key: string) =>
    isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
  const members = [...new Set([...Object.keys(current), ...Object.keys(next ?? {})])]
    .map((key) => [key, merge(member(base, key), member(current, key), member(next, key))])
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(members);
}
