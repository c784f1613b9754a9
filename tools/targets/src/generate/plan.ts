import { InputError } from "@kindsmith/core/input-error";
import { groupBy } from "@kindsmith/core/model/collections";
import { versionIn } from "@kindsmith/core/output/record";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import { flattenSources } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import { openSources } from "@kindsmith/core/sources/open";
import { combine, newestOf, type SourceRelease } from "@kindsmith/core/sources/opened";
import type { Credit } from "@kindsmith/core/sources/source";
import type { PackagePlan, Target } from "../kit/target.js";
import { optionsFor, unknownOptionWarnings } from "../options.js";
import { openEditions } from "./editions.js";
import type { GenerateOptions } from "./options.js";
import { repositoryField } from "./repository-field.js";
import { checkApart, type PackageRequest, requestsOf } from "./requests.js";
import { splitByGroup } from "./split.js";
import { toolkit } from "./toolkit.js";

export interface PlannedPackage {
  folder: string;
  target: Target;
  plan: PackagePlan;
  /** As in `Editions`. */
  groups?: CrdGroup[];
  /** The one API group that it holds, if its entry is split by group. */
  group?: string;
  /** The folders of its entry's groups that no source has any more. */
  retired?: string[];
  /** The name of its entry in `packages`, which its other targets share. */
  entry?: string;
  /** The upstream projects that it is generated from, with their releases. */
  credits: Credit[];
  /** The tag or release that its sources are at, where they have one and no credit names it. */
  release?: string;
}

/** Reads the sources, and says what each target is to make of them. It never writes the lock. */
export async function planPackages(
  options: GenerateOptions,
  lock = new Lock(options.file),
): Promise<PlannedPackage[]> {
  const requests = await requestsOf(options);
  const targets = [
    ...new Set(requests.flatMap((each) => each.targets.map(({ target }) => target))),
  ];
  const settings = Object.assign({}, ...requests.map((each) => each.options));
  for (const warning of await unknownOptionWarnings(targets, settings))
    options.onWarning?.(warning);
  const planned: PlannedPackage[] = [];
  for (const request of requests) {
    planned.push(...(await planRelease(request, await newestRelease(request, lock))));
  }
  checkApart(planned.map(({ plan, folder }) => ({ name: plan.name, folder })));
  checkGoModulesApart(planned);
  return planned.map((each) => {
    return { ...each, plan: { ...each.plan, repository: repositoryField(options, each.folder) } };
  });
}

/** A top-level option reaches every package, and Go finds only one module at a path. */
function checkGoModulesApart(planned: PlannedPackage[]): void {
  const modules = planned.filter(({ target }) => target.name === "go").map(({ plan }) => plan);
  for (const [path, [one, other]] of groupBy(modules, ({ options }) => options["go-module"])) {
    if (!path || !other) continue;
    throw new InputError(
      `${one?.name} and ${other.name} would both be the Go module ${path}; give each package its own go-module, or leave it out and give "repository"`,
    );
  }
}

/** Opens a package's sources. */
export function openRequest(request: PackageRequest, lock: Lock) {
  return openSources(request.sources, { ...request, lock });
}

export async function newestRelease(request: PackageRequest, lock: Lock): Promise<SourceRelease> {
  // Only what is in `packages` has the older releases of its `releases` pinned here.
  const sources = request.pinUrls ? request.sources : flattenSources(request.sources);
  const releases = (await openRequest({ ...request, sources }, lock)).map(newestOf);
  const uncredited = releases.find(({ version, credits }) => version && credits.length === 0);
  return combine(releases, uncredited?.version);
}

export async function planRelease(
  request: PackageRequest,
  { parts, credits, version: release }: SourceRelease,
): Promise<PlannedPackage[]> {
  const settings = request.targets.map(({ target }) => optionsFor(target, request.options));
  const editions = await openEditions(parts, request);
  const entry = request.entry === undefined ? undefined : request.name;
  const whole = request.targets.map(({ target, name, folder }, index): PlannedPackage => {
    if (folder === undefined) throw new InputError(`no folder is named for ${name}; give "out"`);
    const { standalone } = request;
    const options = settings[index] ?? {};
    const plan = {
      name,
      version: versionIn(folder),
      apis: editions.apis,
      standalone,
      toolkit,
      options,
    };
    return { folder, target, plan, groups: editions.groups, entry, credits, release };
  });
  return request.split === undefined ? whole : splitByGroup(whole, editions, request);
}
