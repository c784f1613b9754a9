// A generated package that is not standalone passes on the exports of @kindsmith packages, such as
// the client. Its surface has only their names, so their version is what tells of a break.
import semver from "semver";
import type { SurfaceChange } from "../surface/compare.js";
import type { PackageView } from "./package-view.js";
import type { Workspace } from "./repository.js";

/** A baseline with no record of them is from before any of these packages had a version 2. */
const UNRECORDED_RANGE = "^1.0.0";

/** The range of each @kindsmith package that a package depends on. */
export function ownDependencies({ manifest }: Workspace): Record<string, string> {
  const all = manifest.get("dependencies").entries();
  const own = all.filter(([name]) => name.startsWith("@kindsmith/"));
  return Object.fromEntries(own.map(([name, range]) => [name, range.string()]));
}

/** A break for each of those whose exports it passes on, and that has moved to another major. */
export function passedOnBreaks(
  workspace: Workspace,
  { files }: PackageView,
  released: Record<string, string> | undefined,
): SurfaceChange[] {
  const hasMoved = ([name, range]: [string, string]) => {
    const before = semver.validRange(released ? (released[name] ?? range) : UNRECORDED_RANGE);
    return before && semver.validRange(range) && !semver.intersects(before, range);
  };
  const isPassedOn = (name: string) => {
    const reexport = new RegExp(`^export [*{].* from "${name}[/"]`, "m");
    return files.paths.some((path) => path.endsWith(".d.ts") && reexport.test(files.text(path)));
  };
  return Object.entries(ownDependencies(workspace))
    .filter((dependency) => hasMoved(dependency) && isPassedOn(dependency[0]))
    .map(([module]) => ({ change: "new-major", breaking: true, module, path: [] }));
}
