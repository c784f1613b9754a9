import { readCrds } from "../../tools/codegen/src/sources/crds.js";
import { embeddedApi } from "../../tools/codegen/src/sources/embedded.js";
import { Node } from "../../tools/codegen/src/sources/node.js";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const list = (items, rest = {}) => ({ type: "array", items, ...rest });

/** A CRD in `acme.io` whose versions all have this `spec`, unless one names its own. */
export function widget(spec, { kind = "Widget", versions = [{}], ...rest } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.acme.io` },
    spec: {
      group: "acme.io",
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map(({ spec: own = spec, ...version }, index) => ({
        name: "v1",
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema: object({ spec: own }) },
        ...version,
      })),
      ...rest,
    },
  };
}

const base = embeddedApi("1.34");

/** The API of CRDs that are given as values. */
export function apiOf(...crds) {
  const nodes = crds.map((crd) => new Node(JSON.parse(JSON.stringify(crd)), { file: "crd" }));
  return readCrds(nodes, base);
}
