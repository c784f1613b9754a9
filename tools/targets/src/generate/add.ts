import { dirname, relative, resolve } from "node:path";
import type { Config, PackageConfig } from "@kindsmith/core/config/config";
import { ConfigText } from "@kindsmith/core/config/edit";
import { withoutScope } from "@kindsmith/core/config/package-names";
import { InputError } from "@kindsmith/core/input-error";
import { compact } from "@kindsmith/core/model/compact";
import { MANIFEST, readJsonIn } from "@kindsmith/core/output/record";
import { transact } from "@kindsmith/core/output/transaction";
import { tagged } from "@kindsmith/core/sources/arguments";
import { gitSourceOf } from "@kindsmith/core/sources/catalog/catalog";
import { newestVersion } from "@kindsmith/core/sources/catalog/newest";
import { versionOf } from "@kindsmith/core/sources/git/tags";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { Credit, Source } from "@kindsmith/core/sources/source";
import { loadEditions } from "./editions.js";
import { newestRelease } from "./plan.js";
import { requestsOf } from "./requests.js";

const DEFAULT_OUT = "packages";

export interface AddOptions extends Observer {
  /** Without one, a config is made in the current folder. */
  config: Config | undefined;
  /** The npm name, for one project. By default the project's, in the scope of the others. */
  name?: string;
  targets?: string[];
}

export interface AddedPackage {
  name: string;
  credit: Credit;
  /** How many kinds it has, counting each version and no lists. */
  kinds: number;
}

/**
 * Adds a package to the config for each `NAME` or `NAME@VERSION` of the catalogue, and pins it.
 * Nothing is written unless all of them can be read.
 */
export async function addProjects(wanted: string[], options: AddOptions): Promise<AddedPackage[]> {
  const config = options.config ?? { file: resolve("kindsmith.config.json"), sources: [] };
  const text = new ConfigText(config.file);
  const lock = new Lock(config.file);
  const packages = [...(config.packages ?? [])];
  // An `out` for the whole config would also change where its top-level sources go.
  const needsOwnOut = !config.out && config.sources.length > 0;
  if (!config.out && !needsOwnOut) text.add(["out"], DEFAULT_OUT);

  for (const argument of wanted) {
    const [catalog = "", given] = argument.split(/@(.*)/s);
    const { ref } = gitSourceOf({ catalog, version: given });
    const name = options.name ?? scopeOf(config) + catalog;
    checkIsNew(name, options.name ? undefined : catalog, packages, config.file);
    const version = ref ? versionOf(ref) : await newestVersion(catalog, { ...options, lock });
    const out = needsOwnOut ? `${DEFAULT_OUT}/${withoutScope(name)}` : undefined;
    const entry = compact({ name, sources: [{ catalog, version }], targets: options.targets, out });
    text.append(["packages"], entry);
    packages.push(entry);
  }

  const { onProgress, onWarning } = options;
  const requests = await requestsOf({ ...config, packages, onProgress, onWarning });
  const added: AddedPackage[] = [];
  for (const request of requests.slice(-wanted.length)) {
    const { parts, credits } = await newestRelease(request, lock);
    const [edition] = await loadEditions(parts, request);
    const kinds = edition?.api.kinds.filter((kind) => !kind.listOf).length ?? 0;
    added.push({ name: request.name, credit: credits[0] as Credit, kinds });
  }
  await transact((transaction) => {
    text.save(transaction);
    lock.save(false, transaction);
  });
  return added;
}

/** Such as `@acme/`: the scope of the config's packages, or else of the repository's own name. */
function scopeOf({ packages = [], name, file }: Config): string {
  const own = readJsonIn(dirname(file), MANIFEST)?.get("name").text();
  const names = [...packages.map((each) => each.name), name, own];
  return names.map((each) => /^@[^/]+\//.exec(each ?? "")?.[0]).find(Boolean) ?? "";
}

function checkIsNew(name: string, catalog: string | undefined, all: PackageConfig[], file: string) {
  const place = { file: relative(".", file) };
  const isThatProject = (source: Source) => {
    const parsed = tagged(source);
    return parsed.form === "catalog" && parsed.catalog === catalog;
  };
  const holder = all.find(({ sources }) => sources.some(isThatProject));
  if (holder) {
    const cause = `${holder.name} already has ${catalog}; run kindsmith update, or change its version there`;
    throw new InputError(cause, place);
  }
  const namesake = all.find((each) => withoutScope(each.name) === withoutScope(name));
  if (!namesake) return;
  throw new InputError(`there is already a package ${namesake.name}; choose another --name`, place);
}
