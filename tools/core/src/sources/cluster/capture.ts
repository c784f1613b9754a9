import { InputError } from "../../input-error.js";
import type { Json } from "../../model/api.js";
import { compareText } from "../../model/collections.js";
import type { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Cluster } from "./connect.js";
import { definingPartsOf, listCrds } from "./list-crds.js";

const PARALLEL_REQUESTS = 8;

/** Reads a part of the API. An extension may be down while the cluster is well, and Kubernetes may not. */
type UnlessDown = (apiVersion: string, read: () => Promise<void>) => Promise<void>;

/** Asks a cluster for everything that a snapshot holds. */
export async function captureSnapshot(cluster: Cluster, observer: Observer): Promise<Snapshot> {
  observer.onProgress?.(`Connecting to ${cluster.server}`);
  const version = await cluster.get("/version");
  version.get("gitVersion").string();
  const crds = (await listCrds(cluster, observer)).map(definingPartsOf);
  const customGroups = new Set(crds.map((crd) => crd.get("spec").get("group").string()));

  const unlessDown: UnlessDown = async (apiVersion, read) => {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (await isBuiltIn(apiVersion, customGroups, cluster)) throw error;
      observer.onWarning?.(`${apiVersion} is incomplete or left out: ${error.message}`);
    }
  };

  const discovery: Record<string, Json> = {};
  const warnings: Record<string, string> = {};
  let forbidden = 0;
  const groups = (await cluster.get("/apis")).get("groups").items();
  const versions = groups.flatMap((group) => group.get("versions").items());
  const apiVersions = ["v1", ...versions.map((entry) => entry.get("groupVersion").string())];
  await inParallel(apiVersions, async (apiVersion) => {
    observer.onProgress?.(`Reading the resources of ${apiVersion}`);
    const base = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    await unlessDown(apiVersion, async () => {
      const resources = (await cluster.get(base))
        .get("resources")
        .items()
        .sort((a, b) => compareText(a.get("name").string(), b.get("name").string()));
      discovery[apiVersion] = { resources: resources.map((resource) => resource.json()) };
      if (customGroups.has(apiVersion.split("/")[0] ?? "")) return;
      for (const resource of resources.filter(canBeProbed)) {
        const answer = await cluster.request(probePath(base, resource));
        if (answer.status === 403) forbidden++;
        // These answers come before the server looks at the resource, so they would hide a warning.
        // One that has a warning came after: a server answers 500 for a missing ComponentStatus.
        const failed = answer.status === 401 || answer.status === 429 || answer.status >= 500;
        if (failed && answer.warnings.length === 0) answer.body();
        const kind = resource.get("kind").string();
        const deprecations = answer.warnings.filter((text) => text.includes("deprecated"));
        const warning = deprecations.find((text) => text.includes(kind)) ?? deprecations[0];
        if (warning) warnings[`${apiVersion}/${kind}`] = warning;
      }
    });
  });
  if (forbidden > 0) {
    observer.onWarning?.(
      `these credentials may not get ${forbidden} resources, so the snapshot lacks any deprecation warnings for them`,
    );
  }

  const openapi = await readOpenApi(cluster, Object.keys(discovery), unlessDown, observer);
  const values = (nodes: Node[]) => nodes.map((node) => node.value as Json);
  return {
    server: version.json(),
    openapi: values(openapi),
    discovery,
    warnings,
    crds: values(crds),
  };
}

/** The v2 document is one request and holds everything; v3 serves where that fails. */
async function readOpenApi(
  cluster: Cluster,
  apiVersions: string[],
  unlessDown: UnlessDown,
  observer: Observer,
): Promise<Node[]> {
  observer.onProgress?.("Reading the OpenAPI document");
  const v2 = await cluster.request("/openapi/v2");
  const v3 = v2.status === 200 ? undefined : await cluster.request("/openapi/v3");
  if (v3?.status !== 200) return [v2.body()];

  // A group that is served and missing from the list is asked for too, so that its absence shows.
  const served = apiVersions.map((each) => (each === "v1" ? "api/v1" : `apis/${each}`));
  const paths = [...new Set([...Object.keys(v3.body().get("paths").object()), ...served])].sort();
  const documents = new Map<string, Node>();
  await inParallel(paths, async (path) => {
    // Other entries describe endpoints such as /logs, which have no types.
    if (!/^(apis?|version)(\/|$)/.test(path)) return;
    observer.onProgress?.(`Reading the OpenAPI document of ${path}`);
    await unlessDown(path.replace(/^apis?\//, ""), async () => {
      documents.set(path, await cluster.get(`/openapi/v3/${path}`));
    });
  });
  return paths.flatMap((path) => documents.get(path) ?? []);
}

/** Kubernetes' own groups have no domain or end in `.k8s.io`, but so do some extensions'. */
async function isBuiltIn(apiVersion: string, customGroups: Set<string>, cluster: Cluster) {
  const [group = "", version] = apiVersion.split("/");
  if (!group.includes(".")) return true;
  if (!group.endsWith(".k8s.io") || customGroups.has(group)) return false;
  if (/(^|\.)metrics\.k8s\.io$/.test(group)) return false;
  if (!version) return true;
  const entry = await cluster.request(
    `/apis/apiregistration.k8s.io/v1/apiservices/${version}.${group}`,
  );
  return entry.status !== 200 || !entry.body().get("spec").get("service").present;
}

function canBeProbed(resource: Node): boolean {
  const isSubresource = resource.get("name").string().includes("/");
  return !isSubresource && resource.get("verbs").strings().includes("get");
}

/** A server warns of a deprecated resource even when the object asked for does not exist. */
function probePath(base: string, resource: Node): string {
  const scope = resource.get("namespaced").flag() ? "/namespaces/default" : "";
  return `${base}${scope}/${resource.get("name").string()}/kindsmith-no-such-object`;
}

async function inParallel<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.toReversed();
  const worker = async () => {
    while (queue.length > 0) await work(queue.pop() as T);
  };
  try {
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, worker));
  } finally {
    queue.length = 0;
  }
}
