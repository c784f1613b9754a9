import { join, relative } from "node:path";
import { faultOfPackageName } from "@kindsmith/core/config/package-names";
import { packagesOf, type ResolvedPackage } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { LoadOptions } from "@kindsmith/core/sources/load";
import { checkEmbedded } from "@kindsmith/core/sources/snapshot/embedded";
import type { Target } from "../kit/target.js";
import { loadTargets } from "../load.js";
import type { GenerateOptions } from "./options.js";

/** A package with its targets loaded, and with those who listen while it is read. */
export type PackageRequest = LoadOptions &
  Omit<ResolvedPackage, "targets"> & {
    /** The targets as they were named, before they were loaded. */
    targetNames: readonly (string | Target)[];
    targets: { target: Target; name: string; folder: string | undefined }[];
  };

/** What the options ask for. No source is read yet. */
export async function requestsOf(options: GenerateOptions): Promise<PackageRequest[]> {
  const requests: PackageRequest[] = [];
  for (const each of packagesOf(options)) requests.push(await requestOf(each, options));
  checkApart(requests);
  return requests;
}

export async function requestOf(
  resolved: ResolvedPackage<Target>,
  { file, onProgress, onWarning, onKindLeftOut, checkCrds }: GenerateOptions,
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
  return { ...resolved, targetNames, targets, onProgress, onWarning, onKindLeftOut, checkCrds };
}

/** A package's name where there are several targets. */
export function nameAmongOthers(name: string, target: string): string {
  return target === "models" ? name : `${name}-${target}`;
}

function checkApart(requests: PackageRequest[]): void {
  const all = requests.flatMap(({ targets }) => targets);
  for (const one of all) {
    for (const other of all.filter((each) => each !== one)) {
      if (one.name === other.name) {
        throw new InputError(`two packages would be called ${one.name}; rename one`);
      }
      if (!one.folder || !other.folder || /^(\.\.|\w:)/.test(relative(one.folder, other.folder)))
        continue;
      throw new InputError(`${other.name} would be written into the folder of ${one.name}`, {
        file: relative(".", one.folder),
      });
    }
  }
}
