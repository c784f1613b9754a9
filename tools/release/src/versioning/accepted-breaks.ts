import type { Api } from "@kindsmith/core/model/api";
import { runTarget } from "@kindsmith/targets/run";
import { compareSurfaces } from "../surface/compare.js";
import type { Baseline } from "./baselines.js";
import type { BuiltPackage } from "./built-package.js";
import { surfaceDeclaredBy } from "./declared-surface.js";
import type { WatchedPackage } from "./watched-packages.js";

/**
 * Whether the changes of a package's APIs are all that breaks its exports. An accepted change
 * shows in the exports too, and must not hide a break that comes from the generator or from an
 * edited manifest. So the released APIs are generated once more, and that result must break nothing.
 *
 * @param released by subpath, the APIs of the last release
 */
export async function onlyApisBreakExports(
  { planned }: WatchedPackage,
  built: BuiltPackage,
  baseline: Baseline,
  released: Map<string, Api>,
): Promise<boolean> {
  if (!planned) return false;
  const apis = planned.plan.apis.map((edition) => ({
    ...edition,
    api: withOperationsOf(edition.api, released.get(edition.prefix) ?? edition.api),
  }));
  const plan = { ...planned.plan, apis };
  const surface = built.surfaceWith(
    await runTarget(planned.target, plan),
    await surfaceDeclaredBy(planned.target, plan),
  );
  return !compareSurfaces(baseline.surface, surface).some(({ breaking }) => breaking);
}

/** A baseline holds no operations, so the current ones stand in, with the types that they need. */
function withOperationsOf({ operations, parameters, types }: Api, released: Api): Api {
  if (operations.length === 0) return released;
  return { ...released, operations, parameters, types: { ...types, ...released.types } };
}
