import type { Api } from "@kindsmith/core/model/api";
import { shapeAt } from "@kindsmith/core/model/shape-at";

const GROUP = "notification.toolkit.fluxcd.io";
const OWN_KINDS = ["FluxInstance", "ResourceSet", "ResourceSetInputProvider"];
/** By kind, the list whose items name the kind of a Flux object. */
const LISTS = new Map([
  ["Alert", "eventSources"],
  ["Receiver", "resources"],
]);

/**
 * Flux Operator adds its own kinds to two of Flux's CRDs as it installs them. A release of Flux does
 * not say what installed it, so those kinds are accepted, as is all that depends on the cluster.
 */
export function asFluxOperatorInstalls(api: Api): Api {
  if (!api.kinds.some(({ group }) => group === GROUP)) return api;
  const patched = { ...api, types: structuredClone(api.types) };
  for (const { group, kind, type } of api.kinds) {
    const list = group === GROUP && LISTS.get(kind);
    if (!list) continue;
    const named = shapeAt(patched, { type: "ref", id: type }, ["spec", list, 0, "kind"]);
    named?.enum?.push(...OWN_KINDS);
  }
  return patched;
}
