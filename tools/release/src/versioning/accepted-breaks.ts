import type { Api, CrdManifest } from "@kindsmith/core/model/api";
import { runTarget } from "@kindsmith/targets/run";
import type { Baseline } from "./baselines.js";
import type { BuiltPackage } from "./built-package.js";
import { surfaceDeclaredBy } from "./declared-surface.js";
import { hasApi, releasedApi } from "./stored-apis.js";
import type { WatchedPackage } from "./watched-packages.js";

/**
 * Whether the changes of a package's APIs are all that breaks its exports. An accepted change
 * shows in the exports too, and must not hide a break that comes from the generator or from an
 * edited manifest. So the released APIs are generated once more, and that result must break nothing.
 */
export async function onlyApisBreakExports(
  root: string,
  { planned }: WatchedPackage,
  built: BuiltPackage,
  baseline: Baseline,
): Promise<boolean> {
  if (!planned) return false;
  const apis = planned.plan.apis.map((edition) => {
    if (!hasApi(baseline, edition.prefix)) return edition;
    const api = withOperationsOf(edition.api, releasedApi(root, baseline, edition));
    return { ...edition, api, crds: edition.crds && withCrdsOf(api, edition.crds) };
  });
  const plan = { ...planned.plan, apis };
  const view = built.viewWith(
    await runTarget(planned.target, plan),
    await surfaceDeclaredBy(planned.target, plan),
  );
  return !(await built.changesSince(baseline, {}, view)).some(({ breaking }) => breaking);
}

/** A baseline holds no CRDs. Of one that is gone, the exports showed only its name and its group. */
function withCrdsOf({ kinds }: Api, current: CrdManifest[]): CrdManifest[] {
  const crds = new Map(current.map((crd) => [crd.metadata.name, crd]));
  for (const { group, resource } of kinds) {
    const name = `${resource?.plural}.${group}`;
    if (!resource || crds.has(name)) continue;
    crds.set(name, { ...(current[0] as CrdManifest), metadata: { name }, spec: { group } });
  }
  return [...crds.values()];
}

/** A baseline holds no operations, so the current ones stand in, with the types that they need. */
function withOperationsOf({ operations, parameters, types }: Api, released: Api): Api {
  if (operations.length === 0) return released;
  return { ...released, operations, parameters, types: { ...types, ...released.types } };
}
