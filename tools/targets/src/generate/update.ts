import { isAbsolute, relative } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { ConfigText } from "@kindsmith/core/config/edit";
import { choosePackages } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { transact } from "@kindsmith/core/output/transaction";
import { catalogEntryIn } from "@kindsmith/core/sources/arguments";
import { newestVersion } from "@kindsmith/core/sources/catalog/newest";
import { compareVersions } from "@kindsmith/core/sources/git/tags";
import { withoutUrlSecrets } from "@kindsmith/core/sources/io/address";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { SourceRelease } from "@kindsmith/core/sources/opened";
import type { CatalogSource, Credit } from "@kindsmith/core/sources/source";
import { validationPackages } from "@kindsmith/manifests/config-crds";
import { loadEditions } from "./editions.js";
import { newestRelease } from "./plan.js";
import { type PackageRequest, requestOf, requestsOf } from "./requests.js";

export interface UpdateOptions extends Observer {
  /** Packages, with or without their scope, or catalogue projects. All by default. */
  names?: string[];
  /** Whether to take a tag or a chart's version whose content has changed. */
  force?: boolean;
  /** Pins what builds fetch. It is called if the lock has such pins, and no name is given. */
  pinRenders?(lock: Lock): Promise<void>;
}

export interface PinnedState {
  credits: Credit[];
  api: Api | undefined;
}

export interface PackageUpdate {
  name: string;
  /** Whether it is an entry of `validate.crds`, for which no package is written. */
  isForValidation: boolean;
  /** Absent if no pin moved. `before` is absent if what was pinned can no longer be read. */
  moved?: { before: PinnedState | undefined; after: PinnedState };
}

/** `index` is that of an entry in `validate.crds`. */
type Request = PackageRequest & { index?: number };

const labelOf = (source: string) =>
  catalogEntryIn(source)?.catalog ??
  (isAbsolute(source) ? relative("", source) : withoutUrlSecrets(source));

/**
 * Asks every remote source again, and moves catalogue projects to their newest releases. It writes
 * the lock and the config only if every package can be read, and never writes a package.
 */
export async function updatePins(config: Config, options: UpdateOptions): Promise<PackageUpdate[]> {
  const { names = [], force = false, pinRenders, ...observer } = options;
  const lock = Object.assign(new Lock(config.file), { refresh: true, force });
  const text = new ConfigText(config.file);
  const updates: PackageUpdate[] = [];
  const requests: Request[] = await requestsOf({ ...config, ...observer });
  for (const each of validationPackages(config)) {
    const request = await requestOf(each, { ...config, ...observer });
    const name = `${each.name} (${labelOf(request.sources[0] as string)})`;
    requests.push({ ...request, name, checkCrds: false, index: each.index });
  }
  const projectsIn = ({ sources }: PackageRequest) =>
    sources.map((source) => catalogSourceOf(source)?.catalog);
  for (const request of choosePackages(requests, names, projectsIn)) {
    const { name, index } = request;
    const isForValidation = index !== undefined;
    lock.purpose = isForValidation ? "validate.crds" : undefined;
    const moves = lock.moves;
    const newer = await newerVersions(request, lock);
    const sources = request.sources.map((source) => {
      const { catalog = "" } = catalogSourceOf(source) ?? {};
      return newer.has(catalog) ? { catalog, version: newer.get(catalog) } : source;
    });
    const release = await newestRelease({ ...request, sources }, lock);
    if (lock.moves === moves && newer.size === 0) {
      updates.push({ name, isForValidation });
      continue;
    }
    const after = await stateOf(release, request);
    const before = await earlierState(request, lock);
    updates.push({ name, isForValidation, moved: { before, after } });
    if (index === undefined) writeVersions(text, request.entry, newer);
    else
      for (const [catalog, version] of newer)
        text.replace(["validate", "crds", index], `${catalog}@${version}`);
  }
  lock.purpose = "validate --render";
  if (names.length === 0 && lock.entries.some((entry) => entry.for === lock.purpose))
    await pinRenders?.(lock);
  await transact((transaction) => {
    text.save(transaction);
    lock.save(names.length === 0, transaction);
  });
  return updates;
}

/** A source that names one release of a catalogue project, in either spelling. */
function catalogSourceOf(source: unknown): CatalogSource | undefined {
  const parsed = typeof source === "string" ? catalogEntryIn(source) : (source as CatalogSource);
  return parsed?.catalog && parsed.version ? parsed : undefined;
}

/**
 * By project, the release that is newer than the one in the config. A project that is named at
 * several releases, as for the site, keeps them.
 */
async function newerVersions(request: PackageRequest, lock: Lock): Promise<Map<string, string>> {
  const newer = new Map<string, string>();
  const named = request.sources.flatMap((each) => catalogSourceOf(each) ?? []);
  for (const { catalog, version = "" } of named) {
    if (named.some((other) => other.catalog === catalog && other.version !== version)) continue;
    const newest = await newestVersion(catalog, { ...request, lock });
    if (compareVersions(newest, version) > 0) newer.set(catalog, newest);
  }
  return newer;
}

/** @param index of the entry in `packages`, unless the sources are the top-level ones */
function writeVersions(text: ConfigText, index: number | undefined, newer: Map<string, string>) {
  const { value } = text;
  const path = index === undefined ? ["sources"] : ["packages", index, "sources"];
  const sources = (index === undefined ? value : value.packages?.[index])?.sources ?? [];
  for (const [position, source] of sources.entries()) {
    const { catalog = "" } = catalogSourceOf(source) ?? {};
    const version = newer.get(catalog);
    if (!version) continue;
    if (typeof source === "string") text.replace([...path, position], `${catalog}@${version}`);
    else text.replace([...path, position, "version"], version);
  }
}

async function stateOf(release: SourceRelease, request: PackageRequest): Promise<PinnedState> {
  const editions = await loadEditions(release.parts, request);
  return { credits: release.credits, api: editions.find(({ prefix }) => !prefix)?.api };
}

/** A release that is gone, and is not in the cache, must not keep the user from leaving it. */
async function earlierState(request: PackageRequest, lock: Lock): Promise<PinnedState | undefined> {
  const quiet = { ...request, onWarning: undefined };
  try {
    return await stateOf(await newestRelease(quiet, lock.earlier()), quiet);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
