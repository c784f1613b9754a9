import { FEATURE_GATES } from "@kindsmith/validate/internal";
import type { TypeId } from "../api.js";
import { compareMinors } from "../versions.js";

/**
 * The feature gates that Kubernetes' Go types mark a built-in field with, in an embedded minor. A
 * server drops or refuses the field while one of them is off. The types do not say whether a gate is
 * on by default, and some keep their mark after the feature has become stable.
 *
 * @example featureGatesOf("1.34", "core/v1/PodSpec", "resources") // ["PodLevelResources"]
 */
export function featureGatesOf(minor: string, type: TypeId, field: string): string[] {
  return Object.entries(FEATURE_GATES[`${type}.${field}`] ?? {})
    .filter(
      ([, [first = "", last = ""]]) =>
        compareMinors(first, minor) <= 0 && compareMinors(minor, last) <= 0,
    )
    .map(([gate]) => gate);
}
