import { apiVersionOf } from "@kindsmith/core/model/query";
import { Catalog } from "../catalog.js";
import { crdsOfConfig } from "../config-crds.js";
import { findCrds } from "../crds-among-manifests.js";
import type { ManifestFile } from "../files.js";
import { listAt, textAt, valueAt } from "../objects.js";
import type { Target } from "../targets.js";
import type { PlanOptions } from "./options.js";

/** The kinds that a target and the config give, each as `group/version/Kind`. */
export async function servedBy(target: Target, options: PlanOptions): Promise<string[]> {
  const catalog = new Catalog(target, async () => ({
    amongManifests: new Map(),
    ofConfig: await crdsOfConfig(options),
  }));
  await catalog.addCustom();
  return catalog.kinds
    .filter(({ resource }) => resource)
    .map((kind) => `${apiVersionOf(kind)}/${kind.kind}`);
}

/** The same for the CRDs in files. */
export function servedIn(files: ManifestFile[]): string[] {
  return [...findCrds(files, {}).values()].flatMap(({ value }) => {
    const spec = valueAt(value, "spec");
    return listAt(spec, "versions")
      .filter((version) => valueAt(version, "served") === true)
      .map((version) =>
        [textAt(spec, "group"), textAt(version, "name"), textAt(spec, "names", "kind")].join("/"),
      )
      .filter((kind) => /^[\w.-]+\/\w+\/[\w-]+$/.test(kind));
  });
}
