import { readCrds } from "@kindsmith/core/sources/crd/read";
import { Node } from "@kindsmith/core/sources/io/node";
import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";

const base = embeddedApi("1.34");

/** The API of CRDs that are given as values. */
export function apiOf(...crds) {
  const nodes = crds.map((crd) => new Node(JSON.parse(JSON.stringify(crd)), { file: "crd" }));
  return readCrds(nodes, base);
}

/** The kinds of an API, without lists, as `group/version/Kind`. */
export const kindsOf = (api) => api.kinds.filter((kind) => !kind.listOf).map((kind) => kind.type);
