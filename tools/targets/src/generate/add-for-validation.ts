import { resolve } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { ConfigText } from "@kindsmith/core/config/edit";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { transact } from "@kindsmith/core/output/transaction";
import type { UsedKind } from "@kindsmith/core/sources/catalog/catalog";
import { newestVersion } from "@kindsmith/core/sources/catalog/newest";
import { projectsToAdd } from "@kindsmith/core/sources/catalog/to-add";
import { readParts } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { openSource } from "@kindsmith/core/sources/open";
import { newestOf } from "@kindsmith/core/sources/opened";

export interface AddedForValidation {
  /** Such as `cert-manager@v1.19.1`, with the kinds that it is added for. */
  added: { source: string; kinds: UsedKind[] }[];
  /** The kinds that still have no schema. */
  left: UsedKind[];
}

/**
 * Adds the catalogue's projects that define the kinds to `validate.crds`, and pins their newest
 * releases. Nothing is written unless all of them can be read.
 *
 * @param config without one, a config is made in the current folder
 */
export async function addForValidation(
  unknown: UsedKind[],
  config: Config = { file: resolve("kindsmith.config.json"), sources: [] },
  observer: Observer,
): Promise<AddedForValidation> {
  const text = new ConfigText(config.file);
  const context = { ...observer, lock: new Lock(config.file) };
  context.lock.purpose = "validate.crds";
  const added: AddedForValidation["added"] = [];
  const served = new Set<string>();
  const nameOf = ({ apiVersion, kind }: UsedKind) => `${apiVersion} ${kind}`;
  for (const [catalog, kinds] of projectsToAdd(unknown, config)) {
    const version = await newestVersion(catalog, context);
    const { parts } = newestOf(await openSource({ catalog, version }, context));
    const api = await readParts(parts, { ...observer, checkCrds: false });
    for (const each of api.kinds) served.add(nameOf({ ...each, apiVersion: apiVersionOf(each) }));
    const source = `${catalog}@${version}`;
    added.push({ source, kinds });
    text.append(["validate", "crds"], source);
  }
  await transact((transaction) => {
    text.save(transaction);
    context.lock.save(false, transaction);
  });
  return { added, left: unknown.filter((each) => !served.has(nameOf(each))) };
}
