import { type ApiDiff, type Bump, type Change, compareBumps, highestBump } from "../diff/change.js";
import type { WatchedPackage } from "./watched-packages.js";

/**
 * An API's diff without the changes that do not reach a package. A Go module has no limits, so a
 * tighter one must not change its import path.
 *
 * @param ofExports what the changes of the package's exports call for
 */
export function heldChanges(diff: ApiDiff, subject: WatchedPackage, ofExports: Bump): ApiDiff {
  const holds = subject.planned?.target.holds ?? "rules";
  const isHeld = ({ change, bump }: Change) => {
    if (holds === "rules") return true;
    if (holds === "limits") return !change.startsWith("rule-");
    // Types show all else in their exports, but a deprecation only in a comment.
    if (change.startsWith("deprecat") || compareBumps(bump, ofExports) <= 0) return true;
    // A project may ask for more than an added export needs, as for a new enum value.
    return ofExports === "minor" && subject.policy?.levels?.[change] === "major";
  };
  const changes = diff.changes.filter(isHeld);
  return { ...diff, changes, bump: highestBump(changes.map(({ bump }) => bump)) };
}
