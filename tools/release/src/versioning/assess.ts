import { compareMinors } from "@kindsmith/core/model/versions";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { Edition } from "@kindsmith/targets/kit/target";
import { type ApiDiff, type Bump, highestBump } from "../diff/change.js";
import { diffApis } from "../diff/diff-apis.js";
import { withPolicy } from "../diff/policy.js";
import type { SurfaceChange } from "../surface/compare.js";
import { onlyApisBreakExports } from "./accepted-breaks.js";
import { type Baseline, readBaseline } from "./baselines.js";
import { BuiltPackage } from "./built-package.js";
import { heldChanges } from "./held-changes.js";
import { diffWithReleasedGroups, hasApi, releasedApi } from "./stored-apis.js";
import type { WatchedPackage } from "./watched-packages.js";

/** The version of a package that has never been released. */
export const UNRELEASED = "0.0.0";

/** What a package's next release must be, and why. */
export interface Assessment {
  subject: WatchedPackage;
  built: BuiltPackage;
  baseline: Baseline | undefined;
  bump: Bump;
  surface: SurfaceChange[];
  /** What changed in each API that the last release had too. */
  changed: { prefix: string; diff: ApiDiff }[];
  /** Each new API, with the minor before it if the package has one. */
  added: { edition: Edition; before: Edition | undefined }[];
}

export async function assess(
  root: string,
  subject: WatchedPackage,
  observer: Observer = {},
): Promise<Assessment> {
  observer.onProgress?.(`Comparing ${subject.name} with its baseline`);
  const built = await BuiltPackage.read(subject);
  const baseline = readBaseline(root, subject.name);
  const nothing = { subject, built, baseline, surface: [], changed: [], added: [] };
  if (!baseline) return { ...nothing, bump: "minor" };
  if (baseline.content === built.content()) return { ...nothing, bump: "none" };

  const surface = await built.changesSince(baseline, observer);
  const breaks = surface.some(({ breaking }) => breaking);
  const unbroken = surface.length > 0 ? "minor" : "patch";
  const { editions = [], groups, policy } = subject;
  const diffOf = (edition: Edition) =>
    groups && baseline.groups && !edition.prefix
      ? diffWithReleasedGroups(root, baseline.groups, groups, observer)
      : diffApis(releasedApi(root, baseline, edition), edition.api);
  const changed = editions
    .filter(({ prefix }) => hasApi(baseline, prefix))
    .map((edition) => ({
      prefix: edition.prefix,
      diff: heldChanges(withPolicy(diffOf(edition), policy), subject, breaks ? "major" : unbroken),
    }))
    .filter(({ diff }) => diff.changes.length > 0);
  const added = editions
    .filter(({ prefix }) => !hasApi(baseline, prefix))
    .map((edition) => ({
      edition,
      before: editions.findLast(
        ({ prefix }) => prefix && edition.prefix && compareMinors(prefix, edition.prefix) < 0,
      ),
    }));
  const ofApis = highestBump(changed.map(({ diff }) => diff.bump));
  const changes = changed.flatMap(({ diff }) => diff.changes);
  const hasAccepted = changes.some(({ breaking }) => breaking);
  // An enum's new value is minor, though in declarations it looks like any other changed type. What
  // a target declares as changed is so, such as a Go constant whose name the new value has taken.
  const enumsGrew =
    !subject.planned?.target.surface &&
    changes.some(({ change }) => change === "enum-value-added") &&
    surface.every(({ breaking, change }) => !breaking || change === "changed");
  const isWaived =
    breaks &&
    ofApis !== "major" &&
    (hasAccepted || enumsGrew) &&
    (await onlyApisBreakExports(root, subject, built, baseline));
  const ofSurface = breaks && !isWaived ? "major" : unbroken;
  const bump = highestBump([ofApis, ofSurface]);
  const hasChangedTypes = surface.some(({ change }) => change === "changed");
  const isNews = ({ breaking, change }: SurfaceChange) =>
    hasAccepted ? change !== "parted" || !hasChangedTypes : !breaking || !isWaived;
  const told = surface.filter(isNews);
  return { subject, built, baseline, bump, surface: told, changed, added };
}
