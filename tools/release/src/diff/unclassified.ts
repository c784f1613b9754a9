import { same } from "./canonical.js";
import { EVERYONE, type Finding } from "./change.js";
import { code } from "./wording.js";

/** Reports each property that differs and is not among those that a rule covers. */
export function unclassified(old: object, next: object, covered: readonly string[]): Finding[] {
  return [...new Set([...Object.keys(old), ...Object.keys(next)])]
    .filter((key) => !covered.includes(key))
    .filter((key) => !same(Reflect.get(old, key), Reflect.get(next, key)))
    .map((key) => ({
      change: "unclassified",
      breaks: EVERYONE,
      message: `Its ${code(key)} setting changed.`,
      reason: "No rule covers this change, so it counts as breaking.",
      before: Reflect.get(old, key),
      after: Reflect.get(next, key),
    }));
}
