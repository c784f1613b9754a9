import { InputError } from "@kindsmith/core/input-error";
import { compareMinors } from "@kindsmith/core/model/versions";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import { MANIFEST, readJsonIn } from "@kindsmith/core/output/record";
import { flattenSources, isEmbeddedSource, readPartsWithCrds } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import { openSources } from "@kindsmith/core/sources/open";
import { combine, newestOf, type Part, type SourceRelease } from "@kindsmith/core/sources/opened";
import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import type { Credit } from "@kindsmith/core/sources/source";
import type { Edition, PackagePlan, Target } from "../kit/target.js";
import { optionsFor, unknownOptionWarnings } from "../options.js";
import { runTarget } from "../run.js";
import { withCredits } from "./credits.js";
import type { GenerateOptions } from "./options.js";
import { type RepositoryField, repositoryField, withRepository } from "./repository-field.js";
import { type PackageRequest, requestsOf } from "./requests.js";
import { toolkit } from "./toolkit.js";

export interface PlannedPackage {
  folder: string;
  target: Target;
  plan: PackagePlan;
  /** The name of its entry in `packages`, which its other targets share. */
  entry?: string;
  /** The upstream projects that it is generated from, with their releases. */
  credits: Credit[];
  /** The tag or release that its sources are at, where they have one and no credit names it. */
  release?: string;
  repository?: RepositoryField;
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
  return planned.map((each) => ({ ...each, repository: repositoryField(options, each.folder) }));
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
  const { standalone } = request;
  const settings = request.targets.map(({ target }) => optionsFor(target, request.options));
  const apis = await loadEditions(parts, request);
  const entry = request.entry === undefined ? undefined : request.name;
  return request.targets.map(({ target, name, folder }, index) => {
    if (folder === undefined) throw new InputError(`no folder is named for ${name}; give "out"`);
    const version = readJsonIn(folder, MANIFEST)?.get("version").text() ?? "0.0.0";
    const plan = { name, version, apis, standalone, toolkit, options: settings[index] ?? {} };
    return { folder, target, plan, entry, credits, release };
  });
}

/** Everything in a planned package. */
export async function filesOf(planned: PlannedPackage): Promise<OutputFile[]> {
  const { target, plan, credits, repository } = planned;
  return withRepository(withCredits(await runTarget(target, plan), credits), repository);
}

export function editionOf(minor: string): Edition {
  return { prefix: `v${minor}`, api: embeddedApi(minor) };
}

export async function loadEditions(parts: Part[], request: PackageRequest): Promise<Edition[]> {
  const minors = [...new Set(parts.filter(isEmbeddedSource))].sort(compareMinors);
  const editions = minors.map(editionOf);
  const others = parts.filter((part) => !isEmbeddedSource(part));
  if (others.length === 0 && minors.length > 0) {
    if (request.groups?.length) throw new InputError("groups choose among CRDs, and none is named");
    return editions;
  }
  const { api, ...crds } = await readPartsWithCrds(others, request);
  if (api.unserved.length > 0 && api.kinds.length === 0) {
    throw new InputError(
      "no version of these CRDs has `served: true`, so there is nothing to write",
    );
  }
  return [{ prefix: "", api, ...crds }, ...editions];
}
