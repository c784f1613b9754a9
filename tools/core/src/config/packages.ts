import { join } from "node:path";
import { InputError } from "../input-error.js";
import type { Source } from "../sources/source.js";
import type { PackageConfig } from "./config.js";
import { withoutScope } from "./package-names.js";

export const DEFAULT_NAME = "kubernetes-apis";

/** What says which packages there are. A `Config` fits. */
export interface PackageList<Target = string>
  extends Partial<Omit<PackageConfig, "sources" | "targets">> {
  /** Each embedded minor gets a subpath of its own; all else is one API at the package's root. */
  sources?: readonly Source[];
  /** Only `models` by default. */
  targets?: readonly (string | Target)[];
  /** Packages with sources of their own. The other settings are their defaults. */
  packages?: readonly PackageConfig[];
}

/** A package with all its settings filled in. */
export type ResolvedPackage<Target = string> = ReturnType<typeof packagesOf<Target>>[number];

/** The package of the top-level `sources`, if there are any, and then each entry of `packages`. */
export function packagesOf<Target = string>(list: PackageList<Target>) {
  const { packages = [], sources = [], ...top } = list;
  const resolved = ({ out, ...own }: PackageList<Target>, entry?: number) => ({
    /** Its index in `packages`, if it is there. */
    entry,
    name: own.name ?? DEFAULT_NAME,
    sources: own.sources ?? sources,
    groups: own.groups,
    /** The folder that holds its targets, unless that is left to `--out`. */
    out: out ?? (top.out && join(top.out, withoutScope(own.name ?? ""))),
    split: own.split,
    kubernetes: own.kubernetes ?? top.kubernetes,
    targets: own.targets ?? top.targets ?? ["models"],
    standalone: own.standalone ?? top.standalone ?? false,
    options: { ...top.options, ...own.options },
    /** A top-level URL is read anew each time, until an update pins it. */
    pinUrls: entry !== undefined,
  });
  return [...(sources.length > 0 ? [resolved(top)] : []), ...packages.map(resolved)];
}

/** The packages that have one of the given names, which may leave the scope out. */
export function choosePackages<Package extends { name: string }>(
  packages: Package[],
  names: string[] = [],
  aliasesOf: (each: Package) => unknown[] = () => [],
): Package[] {
  const isCalled = (each: Package, given: string) =>
    [each.name, withoutScope(each.name), ...aliasesOf(each)].includes(given);
  for (const given of names.filter((name) => !packages.some((each) => isCalled(each, name)))) {
    const known = packages.map(({ name }) => name).join(", ") || "none";
    throw new InputError(`the config has no package ${given}; it has ${known}`);
  }
  return packages.filter(
    (each) => names.length === 0 || names.some((name) => isCalled(each, name)),
  );
}
