import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type getReleasePlan from "@changesets/get-release-plan";

type ReleasePlan = Awaited<ReturnType<typeof getReleasePlan>>;

/** What `changeset version` would do, by the libraries of the repository's own changesets. */
export async function releasePlanOf(root: string): Promise<ReleasePlan> {
  const fromCli = createRequire(manifestOfChangesets(root));
  const load = (name: string) => import(pathToFileURL(fromCli.resolve(name)).href);
  if (Number.parseInt(fromCli("./package.json").version, 10) < 3) {
    const planner = await load("@changesets/get-release-plan");
    return (planner.default.default ?? planner.default)(root);
  }

  // Changesets 3 does not install that library, and an older one cannot read its files.
  const packages = await (await load("@manypkg/get-packages")).getPackages(root);
  const { config, errors } = await (await load("@changesets/config")).readConfig(root, packages);
  if (errors) throw new Error(errors.join("; "));
  const changesets = await (await load("@changesets/read")).readChangesets(root);
  const preState = await (await load("@changesets/pre")).readPreState(root);
  const { assembleReleasePlan } = await load("@changesets/assemble-release-plan");
  return assembleReleasePlan(changesets, packages, config, preState);
}

function manifestOfChangesets(root: string): string {
  try {
    return createRequire(join(root, "package.json")).resolve("@changesets/cli/package.json");
  } catch {
    throw new Error("@changesets/cli is not installed there");
  }
}
