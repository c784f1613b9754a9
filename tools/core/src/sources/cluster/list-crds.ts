import { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import type { Cluster } from "./connect.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PAGE_SIZE = 50;
const MAX_RESTARTS = 5;
const TYPE = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };
const DEFINING = ["group", "names", "scope", "versions"];

/** Reads the CRDs page by page, in the server's order, which is by name. */
export async function listCrds(
  cluster: Cluster,
  observer: Observer,
  restarts = 0,
): Promise<Node[]> {
  const crds: Node[] = [];
  const tokens = new Set<string>();
  for (let token: string | undefined = ""; token !== undefined; ) {
    observer.onProgress?.(`Reading CRDs from ${cluster.server} (${crds.length} so far)`);
    const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
    if (token) query.set("continue", token);
    const answer = await cluster.request(`${CRDS}?${query}`);
    // The server has forgotten the state that the earlier pages came from, so they are of no use.
    if (answer.status === 410 && token && restarts < MAX_RESTARTS) {
      return listCrds(cluster, observer, restarts + 1);
    }
    const page = answer.body();
    if (page.get("kind").value !== "CustomResourceDefinitionList") {
      page.fail("the answer is no list of CRDs; is this a Kubernetes API server?");
    }
    for (const item of page.get("items").items()) crds.push(documentOf(item, cluster));
    tokens.add(token);
    token = page.get("metadata").get("continue").text();
    if (token && tokens.has(token)) page.fail("the server sends the same page again and again");
  }
  return crds;
}

/** The items of a server's list do not repeat their kind. */
function documentOf(item: Node, { server }: Cluster): Node {
  const name = item.get("metadata").get("name").string();
  return new Node({ ...item.object(), ...TYPE }, { file: `${server}${CRDS}/${name}` });
}

/** A CRD without its status and most metadata, which differ between clusters with the same API. */
export function definingPartsOf(crd: Node): Node {
  const spec = crd.get("spec");
  const keys = spec.get("preserveUnknownFields").flag()
    ? [...DEFINING, "preserveUnknownFields"]
    : DEFINING;
  const definition = {
    ...TYPE,
    metadata: { name: crd.get("metadata").get("name").value },
    spec: Object.fromEntries(keys.map((key) => [key, spec.get(key).value])),
  };
  return new Node(definition, crd.origin);
}
