import { dirname, join, relative, resolve } from "node:path";
import { faultOfPackageName } from "@kindsmith/core/config/package-names";
import {
  DEFAULT_NAME,
  type PackageList,
  packagesOf,
  type ResolvedPackage,
} from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { LoadOptions } from "@kindsmith/core/sources/load";
import { checkEmbedded } from "@kindsmith/core/sources/snapshot/embedded";
import type { Target } from "../kit/target.js";
import { loadTargets } from "../load.js";
import type { GenerateOptions } from "./options.js";

/** A package with its targets loaded, and with those who listen while it is read. */
export type PackageRequest = LoadOptions &
  Omit<ResolvedPackage, "targets"> & {
    /** The config that it comes from, if there is one. */
    configFile: string | undefined;
    /** The targets as they were named, before they were loaded. */
    targetNames: readonly (string | Target)[];
    targets: { target: Target; name: string; folder: string | undefined }[];
  };

/** What the options ask for. No source is read yet. */
export async function requestsOf(options: GenerateOptions): Promise<PackageRequest[]> {
  const requests: PackageRequest[] = [];
  for (const each of packagesOf(options)) requests.push(await requestOf(each, options));
  checkApart(requests.flatMap(({ targets }) => targets));
  return requests;
}

export async function requestOf(
  resolved: ResolvedPackage<Target>,
  { file, onProgress, onWarning, onKindLeftOut, checkCrds, ownDefaults }: GenerateOptions,
): Promise<PackageRequest> {
  const { name, out, kubernetes, targets: targetNames } = resolved;
  const loaded = await loadTargets(targetNames, file);
  const targets = loaded.map((target) => ({
    target,
    name: loaded.length === 1 ? name : nameAmongOthers(name, target.name),
    folder: out === undefined ? undefined : join(out, target.name),
  }));
  for (const each of [name, ...targets.map((target) => target.name)]) {
    const fault = faultOfPackageName(each);
    if (fault) throw new InputError(fault);
  }
  if (kubernetes !== undefined) checkEmbedded(kubernetes);
  const options = {
    ...(await impliedOptions({ ...resolved, targets: loaded })),
    ...(resolved.entry === undefined && ownDefaults),
    ...resolved.options,
  };
  const listeners = { onProgress, onWarning, onKindLeftOut };
  return { ...resolved, ...listeners, configFile: file, targetNames, targets, options, checkCrds };
}

/** A package's name where there are several targets. */
export function nameAmongOthers(name: string, target: string): string {
  return target === "models" ? name : `${name}-${target}`;
}

/**
 * The options that follow from which targets stand together. pydantic models are imported by the
 * name that they have alone, unless the python target's package has that name.
 */
export async function impliedOptions({
  name = DEFAULT_NAME,
  targets = [],
  split,
}: Pick<PackageList<Target>, "name" | "targets" | "split">): Promise<Record<string, string>> {
  const names = targets.map((target) => (typeof target === "string" ? target : target.name));
  if (split || names.length < 2 || !names.includes("pydantic")) return {};
  const { importNameOf } = await import("../python/names.js");
  const own = names.includes("python") ? nameAmongOthers(name, "pydantic") : name;
  return { "pydantic-package": importNameOf(own) };
}

export function checkApart(all: { name: string; folder: string | undefined }[]): void {
  const names = new Set<string>();
  for (const { name } of all) {
    if (names.has(name)) throw new InputError(`two packages would be called ${name}; rename one`);
    names.add(name);
  }
  const owners = new Map(
    all.toReversed().map((each) => [each.folder && resolve(each.folder), each]),
  );
  for (const one of all) {
    if (!one.folder) continue;
    for (let folder = resolve(one.folder); folder !== dirname(folder); folder = dirname(folder)) {
      const owner = owners.get(folder);
      if (!owner || owner === one) continue;
      throw new InputError(`${one.name} would be written into the folder of ${owner.name}`, {
        file: relative(".", folder),
      });
    }
  }
}
