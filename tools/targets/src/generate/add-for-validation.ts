import { resolve } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { ConfigText } from "@kindsmith/core/config/edit";
import { transact } from "@kindsmith/core/output/transaction";
import type { UsedKind } from "@kindsmith/core/sources/catalog/catalog";
import { projectsToAdd } from "@kindsmith/core/sources/catalog/to-add";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { fittingRelease, type Release, serves } from "./fitting-release.js";

export interface AddedForValidation {
  /** Such as `cert-manager@v1.19.1`, with the kinds that it is added for. */
  added: { source: string; kinds: UsedKind[] }[];
  /** The kinds that still have no schema. */
  left: UsedKind[];
}

/**
 * Adds the catalogue's projects that define the kinds to `validate.crds`, and pins the releases
 * that fit. Nothing is written unless all of them can be read.
 *
 * @param config without one, a config is made in the current folder
 */
export async function addForValidation(
  unknown: UsedKind[],
  config: Config = { file: resolve("kindsmith.config.json"), sources: [] },
  observer: Observer,
): Promise<AddedForValidation> {
  const text = new ConfigText(config.file);
  const lock = new Lock(config.file);
  const newContext = () => ({
    ...observer,
    lock: Object.assign(new Lock(config.file), { purpose: "validate.crds" as const }),
  });
  const added: AddedForValidation["added"] = [];
  const releases: Release[] = [];
  for (const [catalog, kinds] of projectsToAdd(unknown, config)) {
    const release = await fittingRelease(catalog, kinds, newContext);
    releases.push(release);
    lock.add(release.lock);
    const source = `${release.catalog}@${release.version}`;
    added.push({ source, kinds });
    text.append(["validate", "crds"], source);
  }
  await transact((transaction) => {
    text.save(transaction);
    lock.save(false, transaction);
  });
  return { added, left: unknown.filter((kind) => !releases.some((each) => serves(each, kind))) };
}
