import { join, relative } from "node:path";
import { faultOfPackageName, withoutScope } from "@kindsmith/core/config/package-names";
import { InputError } from "@kindsmith/core/input-error";
import type { LoadOptions } from "@kindsmith/core/sources/load";
import { checkEmbedded } from "@kindsmith/core/sources/snapshot/embedded";
import type { ProjectSource, Source } from "@kindsmith/core/sources/source";
import type { Target } from "../kit/target.js";
import { loadTargets } from "../load.js";
import type { ProjectOptions } from "./options.js";

export const DEFAULT_NAME = "kubernetes-apis";

/** One entry of `packages`, or the top-level `sources`, with all its settings filled in. */
export interface PackageRequest extends LoadOptions {
  name: string;
  isTopLevel: boolean;
  sources: readonly (Source | ProjectSource)[];
  /** The targets as they were named, before they were loaded. */
  targetNames: ProjectOptions["targets"];
  targets: { target: Target; name: string; folder: string | undefined }[];
  standalone: boolean;
  options: Record<string, string>;
}

/** What the options ask for. No source is read yet. */
export async function requestsOf(options: ProjectOptions): Promise<PackageRequest[]> {
  const { packages = [], projectSources = [], sources = [], name = DEFAULT_NAME, out } = options;
  const own = [...sources, ...projectSources];
  const requests: PackageRequest[] = [];
  if (own.length > 0 || packages.length === 0) {
    requests.push(await requestOf({ ...options, name }, own, true));
  }
  for (const entry of packages) {
    const settings = {
      ...options,
      name: entry.name,
      kubernetes: entry.kubernetes ?? options.kubernetes,
      groups: entry.groups,
      targets: entry.targets ?? options.targets,
      out: entry.out ?? (out && join(out, withoutScope(entry.name))),
      standalone: entry.standalone ?? options.standalone,
      options: { ...options.options, ...entry.options },
    };
    requests.push(await requestOf(settings, entry.sources, false));
  }
  checkApart(requests);
  return requests;
}

async function requestOf(
  settings: ProjectOptions & { name: string },
  sources: PackageRequest["sources"],
  isTopLevel: boolean,
): Promise<PackageRequest> {
  const { name, out, kubernetes, groups, standalone = false, options = {} } = settings;
  const loaded = await loadTargets(settings.targets ?? ["models"], settings.file);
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
  const { onProgress, onWarning, onKindLeftOut, checkCrds } = settings;
  const common = {
    kubernetes,
    groups,
    standalone,
    options,
    onProgress,
    onWarning,
    onKindLeftOut,
    checkCrds,
  };
  return { name, isTopLevel, sources, targetNames: settings.targets, targets, ...common };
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
