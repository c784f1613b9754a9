import { FEATURE_GATES as table } from "@kindsmith/validate/internal";
import type { TypeId } from "../api.js";
import { compareMinors } from "../versions.js";

/** `npm run specs` writes it: by field and gate, the first and last embedded minor with that mark. */
const GATES: Record<string, Record<string, string[]>> = table;

/**
 * The feature gates that Kubernetes' Go types mark a built-in field with, in an embedded minor. A
 * server drops or refuses the field while one of them is off. The types do not say whether a gate is
 * on by default, and some keep their mark after the feature has become stable.
 *
 * @example featureGatesOf("1.34", "core/v1/PodSpec", "resources") // ["PodLevelResources"]
 */
export function featureGatesOf(minor: string, type: TypeId, field: string): string[] {
  return Object.entries(GATES[`${type}.${field}`] ?? {})
    .filter(
      ([, [first = "", last = ""]]) =>
        compareMinors(first, minor) <= 0 && compareMinors(minor, last) <= 0,
    )
    .map(([gate]) => gate);
}
