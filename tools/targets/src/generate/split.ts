import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, normalize, relative, sep } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import { faultOfPackageName, withoutScope } from "@kindsmith/core/config/package-names";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { assembleApi } from "@kindsmith/core/model/assemble";
import { selectKinds } from "@kindsmith/core/model/select-kinds";
import { versionIn } from "@kindsmith/core/output/record";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import { readCrds } from "@kindsmith/core/sources/crd/read";
import { onFile, RECORD_FILE } from "@kindsmith/core/sources/io/files";
import { DEFAULT_MINOR, embeddedMetadata } from "@kindsmith/core/sources/snapshot/embedded";
import type { Edition } from "../kit/target.js";
import { isByGroup } from "./contents.js";
import { type Editions, editionOfGroups } from "./editions.js";
import type { PlannedPackage } from "./plan.js";
import { nameAmongOthers, type PackageRequest } from "./requests.js";

/** The options that take the place of a package's name in another language. */
const NAMING_OPTIONS = ["go-module", "python-package", "pydantic-package"];

/**
 * In place of each target's package, one for each API group. Where a target's packages need a
 * runtime, the package itself stays as their base: it carries the runtime and the borrowed types.
 */
export function splitByGroup(
  packages: PlannedPackage[],
  editions: Editions,
  request: PackageRequest,
): PlannedPackage[] {
  const { shared, byGroup } = partsOf(editions, request.name);
  const folderPrefix = prefixOfGroupFolders(request);
  for (const option of NAMING_OPTIONS) {
    if (!packages.some(({ plan }) => plan.options[option])) continue;
    throw new InputError(
      `${request.name} is split by group, so ${option} would give all its packages one name; leave it out`,
    );
  }
  const retired = foldersOfGroups(folderPrefix)
    .filter(({ group, path }) => !byGroup.has(group) && !isOfOtherEntry(path, request))
    .map(({ path }) => relative(".", path));
  for (const folder of retired) {
    request.onWarning?.(
      `${folder}: no source has this group any more; remove the folder and its baselines if it is retired`,
    );
  }
  const baseOf = ({ target, plan }: PlannedPackage) =>
    isByGroup(target) ? { name: plan.name, range: `^${plan.version}` } : undefined;
  const bases = packages.filter(baseOf).map((whole) => ({
    ...whole,
    plan: { ...whole.plan, apis: [shared], standalone: true, base: baseOf(whole) },
    groups: undefined,
    // Nothing in it comes from the sources, so their releases call for none of its own.
    credits: [],
    release: undefined,
  }));
  const ofGroups = [...byGroup].flatMap(([group, { apis, groups }]) =>
    packages.map((whole) => {
      const { name, folder } = placeOfGroup(request, whole.target.name, group);
      const base = baseOf(whole);
      const standalone = whole.plan.standalone && !base;
      const plan = { ...whole.plan, name, version: versionIn(folder), apis, standalone, base };
      return { ...whole, folder, plan, groups, group };
    }),
  );
  return [...bases, ...ofGroups].map((each) => ({ ...each, retired }));
}

/** The name and the folder of one group's package for one target. */
export function placeOfGroup(request: PackageRequest, target: string, group: string) {
  const whole = request.targets.length > 1 ? nameAmongOthers(request.name, target) : request.name;
  const name = `${whole}-${group}`;
  const fault = faultOfPackageName(name);
  if (fault) throw new InputError(fault);
  return { name, folder: join(prefixOfGroupFolders(request) + group, target) };
}

/**
 * Folders are named after packages, so `aws-s3.aws.io` stands beside `aws`, where the same pattern
 * of workspaces finds it. A folder with another name gets its groups inside it.
 */
function prefixOfGroupFolders({ out = "", name, targets }: PackageRequest): string {
  // With `--target`, the name is that of one target's package among the entry's.
  const names = [
    basename(out),
    ...targets.map(({ target }) => nameAmongOthers(basename(out), target.name)),
  ];
  return names.includes(withoutScope(name)) ? `${normalize(out)}-` : join(out, sep);
}

/** The folders that earlier runs wrote for groups. A CRD's group has a dot, and a target's name none. */
function foldersOfGroups(prefix: string): { group: string; path: string }[] {
  const parent = dirname(`${prefix}_`);
  return (
    existsSync(parent) ? onFile(parent, () => readdirSync(parent, { withFileTypes: true })) : []
  )
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(parent, name))
    .map((path) => ({ path, group: path.slice(prefix.length) }))
    .filter(({ path, group }) => path.startsWith(prefix) && /^\w[\w-]*\./.test(group))
    .filter(({ path }) =>
      readdirSync(path).some((target) => existsSync(join(path, target, RECORD_FILE))),
    );
}

/** The folders of an entry `aws-extra` start like those of the groups of `aws`. */
function isOfOtherEntry(path: string, { out = "", configFile }: PackageRequest): boolean {
  const entries = (configFile && loadConfig(configFile)?.packages) || [];
  return entries
    .map(({ name }) => withoutScope(name))
    .some(
      (name) => name.length > basename(out).length && `${basename(path)}-`.startsWith(`${name}-`),
    );
}

function partsOf(
  { apis, groups }: Editions,
  name: string,
): { shared: Edition; byGroup: Map<string, Editions> } {
  const [own] = apis;
  if (!own || apis.some(({ prefix }) => prefix)) {
    throw new InputError(
      `${name} is split by group, so it cannot have an embedded minor as a source`,
    );
  }
  if (groups) {
    const metadata = embeddedMetadata(groups[0]?.kubernetes ?? DEFAULT_MINOR);
    const editionsOf = (group: CrdGroup) => ({ apis: [editionOfGroups([group])], groups: [group] });
    return {
      shared: { prefix: "", api: readCrds([], metadata) },
      byGroup: new Map(groups.map((group) => [group.name, editionsOf(group)])),
    };
  }
  const names = new Set(own.api.kinds.filter(({ resource }) => resource).map(({ group }) => group));
  return {
    shared: { prefix: "", api: borrowedIn(own.api) },
    byGroup: new Map(
      [...names].sort().map((group) => [group || "core", { apis: [partOf(own, group)] }]),
    ),
  };
}

function borrowedIn({ kubernetes, types }: Api): Api {
  return assembleApi({
    kubernetes,
    types: Object.values(types).filter(({ borrowed }) => borrowed),
  });
}

function partOf(whole: Edition, group: string): Edition {
  const crds = whole.crds?.filter(({ spec }) => spec.group === group);
  const api = selectKinds(whole.api, (kind) => kind.group === group);
  return { ...whole, api, crds: crds?.length ? crds : undefined };
}
