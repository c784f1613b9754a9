import { isDeepStrictEqual } from "node:util";
import { formatPlace, InputError } from "../input-error.js";
import type { Api } from "../model/api.js";
import { append } from "../model/collections.js";
import { selectKinds } from "../model/select-kinds.js";
import { applyFixups } from "../model/server/fixups/index.js";
import { isMinor } from "../model/versions.js";
import { type ApiWithCrds, CrdGroup } from "./crd/group.js";
import { installableCrds } from "./crd/installable.js";
import { addCrds, readCrds, resourceNames } from "./crd/read.js";
import { chooseGroups, crdsInGroups, withoutPatches } from "./crd/select.js";
import { loadCrdCheck } from "./crd/warnings.js";
import { Inputs } from "./inputs.js";
import { displayUrl, isUrl } from "./io/address.js";
import { STANDARD_INPUT } from "./io/files.js";
import type { Node } from "./io/node.js";
import { Lock } from "./lock/lock.js";
import type { Observer } from "./observer.js";
import { openSources } from "./open.js";
import { readOpenApi } from "./openapi/read.js";
import { readOpenApiGroups } from "./openapi/select-groups.js";
import { combine, type FetchedFiles, newestOf, type Part } from "./opened.js";
import { includeFile, KEPT_BYTES, type ScannedFile, scanFiles } from "./scanned-file.js";
import { DEFAULT_MINOR, embeddedApi, embeddedMetadata } from "./snapshot/embedded.js";
import { crdsOfSnapshot, readSnapshot } from "./snapshot/snapshot.js";
import type { ClusterSource, Source } from "./source.js";

export interface LoadOptions extends Observer {
  /** The embedded minor whose `ObjectMeta` CRDs use. It is 1.34 by default. */
  kubernetes?: string;
  /**
   * Take only the CRDs of these groups, in which a `*` stands for any text. Where there are only
   * OpenAPI documents, take the kinds of these groups.
   */
  groups?: string[];
  /** Whether `onWarning` hears of what a server would refuse in the CRDs. It does by default. */
  checkCrds?: boolean;
}

/**
 * Reads sources as one corrected API: any number of CRDs, and at most one description of the
 * built-in kinds, which is an embedded minor, a snapshot or a server's OpenAPI documents.
 *
 * @throws {@link InputError} when a source cannot be read or holds no API, or two disagree
 */
export async function loadApi(sources: readonly Source[], options: LoadOptions = {}): Promise<Api> {
  return readParts(await newestParts(sources, options), options);
}

/** As `loadApi`, but files that hold only CRDs give their groups, as in `readPartsByGroup`. */
export async function loadApiByGroup(
  sources: readonly Source[],
  options: LoadOptions,
): Promise<CrdGroup[] | Api> {
  const read = await readPartsByGroup(await newestParts(sources, options), options);
  return Array.isArray(read) ? read : read.api;
}

async function newestParts(sources: readonly Source[], options: LoadOptions): Promise<Part[]> {
  const opened = await openSources(flattenSources(sources), { ...options, lock: new Lock() });
  return combine(opened.map(newestOf)).parts;
}

/** As `loadApi`, for sources that are open. */
export async function readParts(parts: Part[], options: LoadOptions): Promise<Api> {
  return (await readInputs(parts, options)).api;
}

/** As `readParts`, with the whole CRDs that a package can carry. */
export async function readPartsWithCrds(parts: Part[], options: LoadOptions): Promise<ApiWithCrds> {
  const { api, inputs } = await readInputs(parts, options);
  return { api, ...installableCrds(inputs, api) };
}

/**
 * As `readPartsWithCrds`, but files that hold only CRDs give their groups in order of name, and none
 * is read until it is asked for. Their faults and warnings come only then.
 *
 * @param readsAll whether the caller reads every group and passes its `textWarnings` on. A file then
 * need not be parsed both to find its group and to read it.
 */
export async function readPartsByGroup(
  parts: Part[],
  options: LoadOptions,
  { readsAll = false } = {},
): Promise<CrdGroup[] | ApiWithCrds> {
  const all = [...new Set(parts)];
  if (!all.every(isFiles)) return readPartsWithCrds(all, options);
  const scanned: ScannedFile[] = [];
  for (const source of all) scanned.push(...(await scanFiles(source, options, readsAll)));
  const byGroup = new Map<string, ScannedFile[]>();
  for (const file of scanned) for (const group of file.groups ?? []) append(byGroup, group, file);

  if (byGroup.size === 0 || scanned.some(({ groups }) => !groups)) {
    const inputs = new Inputs();
    for (const file of scanned) {
      for (const warning of includeFile(inputs, file)) options.onWarning?.(warning);
    }
    const api = await checkedApi(inputs, all, undefined, options);
    return { api, ...installableCrds(inputs, api) };
  }
  const context = {
    metadata: embeddedMetadata(options.kubernetes ?? DEFAULT_MINOR),
    check: wantsCheck(options) ? await loadCrdCheck() : undefined,
    isSmall: scanned.reduce((sum, { size }) => sum + size, 0) < KEPT_BYTES,
  };
  return chooseGroups([...byGroup.keys()], options.groups, all.map(labelOf).join(", ")).map(
    (name) => new CrdGroup(name, byGroup.get(name) ?? [], context),
  );
}

function isFiles(part: Part): part is string | FetchedFiles {
  return typeof part === "string" ? !isMinor(part) : !("cluster" in part);
}

function wantsCheck({ onWarning, checkCrds }: LoadOptions): boolean {
  return onWarning !== undefined && checkCrds !== false;
}

async function readInputs(parts: Part[], options: LoadOptions) {
  const all = [...new Set(parts)];
  const [minor, otherMinor] = all.filter(isEmbeddedSource);
  if (otherMinor) throw new InputError(`${minor} and ${otherMinor} are two APIs; name one`);
  const inputs = new Inputs();
  const others = all.filter((source) => source !== minor);
  for (const source of others) {
    if (typeof source === "string" || !("cluster" in source)) await inputs.read(source, options);
    else inputs.crds.push(...(await clusterCrds(source, options)));
  }
  return { api: await checkedApi(inputs, others, minor, options), inputs };
}

async function checkedApi(
  inputs: Inputs,
  parts: Part[],
  minor: string | undefined,
  options: LoadOptions,
): Promise<Api> {
  if (parts.length === 0 && !minor) throw new InputError("no API is named");
  const file = parts.map(labelOf).join(", ");
  if (parts.length > 0 && inputs.count === 0) throw new InputError(nothingIn(inputs), { file });

  options.onProgress?.("Reading the schemas");
  const given = withoutPatches(inputs.definitions, options);
  const read = inputs.carried.length > 0 ? withCarriedApi : apiOf;
  const api = await read(inputs, given, minor, file, options);
  if (given.length === 0 || !wantsCheck(options)) return api;
  for (const warning of (await loadCrdCheck())(given, api)) options.onWarning?.(warning);
  return api;
}

async function withCarriedApi(...[inputs, given, minor, file, options]: Parameters<typeof apiOf>) {
  const { readCarriedApi } = await import("./package/carried-api.js");
  const { groups, kubernetes = DEFAULT_MINOR } = options;
  const hasBase = minor !== undefined || inputs.snapshots.length + inputs.openApi.length > 0;
  const base = hasBase ? apiOf(inputs, [], minor, file, { ...options, groups: [] }) : undefined;
  const api = addCrds(readCarriedApi(inputs.carried, base), given, () =>
    embeddedMetadata(kubernetes),
  );
  if (!groups?.length) return api;
  const chosen = chooseGroups(
    api.kinds.map(({ group }) => group || "core"),
    groups,
    file,
  );
  const ofMinor = new Set(minor ? base?.kinds.map(({ group }) => group) : []);
  return selectKinds(api, ({ group }) => ofMinor.has(group) || chosen.includes(group || "core"));
}

function apiOf(
  inputs: Inputs,
  given: Node[],
  minor: string | undefined,
  file: string,
  options: LoadOptions,
): Api {
  const snapshot = onlyBuiltIn(inputs, minor);
  const meta = () => embeddedMetadata(options.kubernetes ?? DEFAULT_MINOR);
  if (options.groups?.length && given.length === 0 && inputs.openApi.length > 0) {
    const api = readOpenApiGroups(inputs.openApi, options.groups, file);
    applyFixups(api);
    return api;
  }
  if (options.groups?.length) {
    const candidates = [...(snapshot ? crdsOfSnapshot(snapshot) : []), ...given];
    const crds = crdsInGroups(candidates, options.groups, file || `${minor}`);
    return minor ? addCrds(embeddedApi(minor), crds) : readCrds(crds, meta());
  }
  if (minor) return addCrds(embeddedApi(minor), given);
  if (!snapshot && inputs.openApi.length === 0) return readCrds(given, meta());
  const api = snapshot
    ? readSnapshot(snapshot, given, options)
    : addCrds(readOpenApi(inputs.openApi, resourceNames(given), options), given, meta);
  applyFixups(api);
  return api;
}

/** Puts its last release in place of each project. */
export function flattenSources(sources: readonly Source[]) {
  return sources.flatMap<Source>((source) =>
    typeof source === "object" && "releases" in source
      ? (source.releases.at(-1)?.sources ?? [])
      : [source],
  );
}

export function isEmbeddedSource(source: Source | Part): source is string {
  return typeof source === "string" && isMinor(source);
}

async function clusterCrds(source: ClusterSource, observer: Observer): Promise<Node[]> {
  const { withCluster } = await import("./cluster/connect.js");
  const { listCrds } = await import("./cluster/list-crds.js");
  return withCluster(source.cluster, async (cluster) => {
    const crds = await listCrds(cluster, observer);
    if (crds.length === 0)
      throw new InputError("this cluster has no CRD", { file: cluster.server });
    return crdsInGroups(crds, source.groups, cluster.server);
  });
}

/** Refuses a second description of the built-in kinds. Returns the snapshot, if that is the one. */
function onlyBuiltIn({ snapshots, openApi }: Inputs, minor: string | undefined): Node | undefined {
  const [snapshot] = snapshots;
  const first = minor ? `Kubernetes ${minor}` : snapshot && formatPlace(snapshot.place);
  const second =
    snapshots.find(({ value }) => minor || !isDeepStrictEqual(value, snapshot?.value)) ??
    openApi[0];
  if (first && second) second.fail(`this and ${first} are two APIs; name one of them`);
  return snapshot;
}

function labelOf(source: Part): string {
  if (typeof source !== "string") return "label" in source ? source.label : "the cluster";
  if (source === "-") return STANDARD_INPUT;
  return isUrl(source) ? displayUrl(source) : source;
}

function nothingIn({ files, otherKinds }: Inputs): string {
  if (files === 0) return "there is no .yaml, .yml or .json file here";
  const cause = "found no CustomResourceDefinition, OpenAPI document or snapshot";
  if (otherKinds.size === 0) return cause;
  const kinds = [...otherKinds].sort().slice(0, 8).join(", ") + (otherKinds.size > 8 ? ", …" : "");
  return `${cause}, only ${kinds} (helm template needs --include-crds)`;
}
