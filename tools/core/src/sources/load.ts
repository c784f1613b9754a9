import { isDeepStrictEqual } from "node:util";
import { formatPlace, InputError } from "../input-error.js";
import type { Api } from "../model/api.js";
import { applyFixups } from "../model/server/fixups/index.js";
import { isMinor } from "../model/versions.js";
import { type InstallableCrds, installableCrds } from "./crd/installable.js";
import { addCrds, readCrds, resourceNames } from "./crd/read.js";
import { crdsInGroups, withoutPatches } from "./crd/select.js";
import { warnAboutCrds } from "./crd/warnings.js";
import { Inputs } from "./inputs.js";
import { displayUrl, isUrl } from "./io/address.js";
import { STANDARD_INPUT } from "./io/files.js";
import type { Node } from "./io/node.js";
import { Lock } from "./lock/lock.js";
import type { Observer } from "./observer.js";
import { openSources } from "./open.js";
import { readOpenApi } from "./openapi/read.js";
import { readOpenApiGroups } from "./openapi/select-groups.js";
import { combine, newestOf, type Part } from "./opened.js";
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
  const opened = await openSources(flattenSources(sources), { ...options, lock: new Lock() });
  return readParts(combine(opened.map(newestOf)).parts, options);
}

/** As `loadApi`, for sources that are open. */
export async function readParts(parts: Part[], options: LoadOptions): Promise<Api> {
  return (await readInputs(parts, options)).api;
}

/** As `readParts`, with the whole CRDs that a package can carry. */
export async function readPartsWithCrds(
  parts: Part[],
  options: LoadOptions,
): Promise<{ api: Api } & InstallableCrds> {
  const { api, inputs } = await readInputs(parts, options);
  return { api, ...installableCrds(inputs, api) };
}

async function readInputs(parts: Part[], options: LoadOptions) {
  const all = [...new Set(parts)];
  if (all.length === 0) throw new InputError("no API is named");
  const [minor, otherMinor] = all.filter(isEmbeddedSource);
  if (otherMinor) throw new InputError(`${minor} and ${otherMinor} are two APIs; name one`);
  const inputs = new Inputs();
  const others = all.filter((source) => source !== minor);
  for (const source of others) {
    if (typeof source === "string") await inputs.read(source, options);
    else if ("cluster" in source) inputs.crds.push(...(await clusterCrds(source, options)));
    else await inputs.readFetched(source, options);
  }
  const file = others.map(labelOf).join(", ");
  if (others.length > 0 && inputs.count === 0) throw new InputError(nothingIn(inputs), { file });

  options.onProgress?.("Reading the schemas");
  const given = withoutPatches(inputs.definitions, options);
  const api = apiOf(inputs, given, minor, file, options);
  if (options.checkCrds !== false) await warnAboutCrds(given, api, options);
  return { api, inputs };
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
