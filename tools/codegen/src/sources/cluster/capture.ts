import type { Json } from "../../ir/model.js";
import { compareText } from "../../ir/query.js";
import type { Node } from "../node.js";
import type { Snapshot } from "../snapshot.js";
import type { Cluster } from "./connect.js";

const CRD_PAGE_SIZE = 50;

/** Asks a cluster for everything that a snapshot holds. */
export async function captureSnapshot(cluster: Cluster): Promise<Snapshot> {
  const server = (await cluster.get("/version")).json();
  const openapi = [(await cluster.get("/openapi/v2")).json()];
  const crds = await listCrds(cluster);
  const customGroups = new Set(crds.map((crd) => crd.get("spec").get("group").string()));

  const discovery: Record<string, Json> = {};
  const warnings: Record<string, string> = {};
  const groups = (await cluster.get("/apis")).get("groups").items();
  const versions = groups.flatMap((group) => group.get("versions").items());
  for (const apiVersion of ["v1", ...versions.map((v) => v.get("groupVersion").string())]) {
    const base = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const list = await cluster.get(base);
    const resources = list
      .get("resources")
      .items()
      .sort((a, b) => compareText(a.get("name").string(), b.get("name").string()));
    discovery[apiVersion] = { resources: resources.map((resource) => resource.json()) };
    if (customGroups.has(apiVersion.split("/")[0] ?? "")) continue;
    for (const resource of resources) {
      const warning = await deprecationWarning(cluster, base, resource);
      if (warning) warnings[`${apiVersion}/${resource.get("kind").string()}`] = warning;
    }
  }

  // Status and most metadata differ between clusters that have the same API.
  const definitions = crds.map((crd) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: crd.get("metadata").get("name").string() },
    spec: Object.fromEntries(
      ["group", "names", "scope", "versions"].map((key) => [key, crd.get("spec").get(key).json()]),
    ),
  }));
  return { server, openapi, discovery, warnings, crds: definitions };
}

/** Reads the CRDs page by page, in the server's order, which is by name. */
export async function listCrds(cluster: Cluster): Promise<Node[]> {
  const crds: Node[] = [];
  let token: string | undefined;
  do {
    const query = new URLSearchParams({ limit: String(CRD_PAGE_SIZE), continue: token ?? "" });
    const path = `/apis/apiextensions.k8s.io/v1/customresourcedefinitions?${query}`;
    const page = await cluster.get(path);
    crds.push(...page.get("items").items());
    token = page.get("metadata").get("continue").text();
  } while (token);
  return crds;
}

/** A server warns of a deprecated resource even when the object asked for does not exist. */
async function deprecationWarning(
  cluster: Cluster,
  base: string,
  resource: Node,
): Promise<string | undefined> {
  const plural = resource.get("name").string();
  if (plural.includes("/") || !resource.get("verbs").strings().includes("get")) return undefined;
  const scope = resource.get("namespaced").flag() ? "/namespaces/default" : "";
  const { warning } = await cluster.request(`${base}${scope}/${plural}/kindsmith-no-such-object`);
  return warning?.includes("deprecated") ? warning : undefined;
}
