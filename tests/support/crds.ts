import { scratch } from "./paths.js";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const list = (items, rest = {}) => ({ type: "array", items, ...rest });

/**
 * A CRD whose versions all have this `spec`, unless one names its own, or a whole schema as `root`.
 * Other options go into the CRD's spec.
 */
export function widget(
  spec,
  { kind = "Widget", group = "acme.io", versions = [{}], ...rest } = {},
) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map(
        ({ spec: own = spec, root = object({ spec: own }), ...version }, index) => ({
          name: "v1",
          served: true,
          storage: index === 0,
          schema: { openAPIV3Schema: root },
          ...version,
        }),
      ),
      ...rest,
    },
  };
}

/** A widget with a `spec` of the given properties, for tests to which its schema hardly matters. */
export const sampleCrd = (kind, group, properties = { size: { type: "integer" } }) =>
  widget(object(properties), { kind, group });

/** A folder that holds the given CRDs. */
export function crdFolder(...crds) {
  return scratch(Object.fromEntries(crds.map((crd, n) => [`${n}.json`, JSON.stringify(crd)])));
}
