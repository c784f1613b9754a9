import { compact } from "../../model/compact.js";
import { type Key, Node } from "../io/node.js";
import { addedToSpec, addedToStatus, type Role, type Schema } from "./added-fields.js";

const MAX_NAME_LENGTH = 63;

/** Of an XRD's `spec` and `status` themselves, Crossplane keeps only these keywords. */
const KEPT = ["description", "required", "oneOf", "x-kubernetes-validations"];

export function isXrd(node: Node): boolean {
  return (
    node.get("kind").value === "CompositeResourceDefinition" &&
    `${node.get("apiVersion").value}`.startsWith("apiextensions.crossplane.io/") &&
    // A Kustomize patch of an XRD has no group.
    node.get("spec").get("group").present
  );
}

/** The CRDs that Crossplane makes of an XRD: the composite's, and the claim's if it has one. */
export function crdsOfXrd(xrd: Node): Node[] {
  const spec = xrd.get("spec");
  const isLegacy = xrd.get("apiVersion").value === "apiextensions.crossplane.io/v1";
  const scope = spec.get("scope").choice("Namespaced", "Cluster", "LegacyCluster");
  const composite = crdOf(xrd, "names", scope ?? (isLegacy ? "LegacyCluster" : "Namespaced"));
  const claim = spec.find("claimNames");
  if (!claim) return [composite];
  for (const key of ["kind", "plural", "singular", "listKind"]) {
    const name = claim.get(key).text();
    if (!name || name !== spec.get("names").get(key).value) continue;
    claim.get(key).fail("Crossplane takes no claim with the name of its composite resource");
  }
  return [composite, crdOf(xrd, "claimNames", "Claim")];
}

function crdOf(xrd: Node, namesKey: string, role: Role): Node {
  const spec = xrd.get("spec");
  const names = spec.get(namesKey);
  const defaults = {
    update: spec.get("defaultCompositionUpdatePolicy").choice("Automatic", "Manual") ?? "Automatic",
    delete:
      spec.get("defaultCompositeDeletePolicy").choice("Background", "Foreground") ?? "Background",
  };
  const versions = spec
    .get("versions")
    .items()
    .map((version) => {
      const schema = version.get("schema").get("openAPIV3Schema");
      if (!schema.present) version.fail("Crossplane takes no version without a schema");
      const value = (key: string) => version.get(key).value;
      return {
        ...compact({
          name: value("name"),
          served: value("served"),
          storage: value("referenceable"),
          deprecated: value("deprecated"),
          deprecationWarning: value("deprecationWarning"),
          additionalPrinterColumns: value("additionalPrinterColumns"),
        }),
        subresources: compact({
          status: {},
          scale: version.get("subresources").get("scale").value,
        }),
        schema: {
          openAPIV3Schema: rootOf(schema, addedToSpec(role, defaults), addedToStatus(role)),
        },
      };
    });
  const category = role === "Claim" ? "claim" : "composite";
  const value = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: compact({
      name: `${names.get("plural").string()}.${spec.get("group").string()}`,
      annotations: spec.get("metadata").get("annotations").value,
    }),
    spec: compact({
      group: spec.get("group").value,
      scope: role === "Namespaced" || role === "Claim" ? "Namespaced" : "Cluster",
      names: { ...names.object(), categories: [...names.get("categories").strings(), category] },
      versions,
      conversion: spec.get("conversion").value,
    }),
  };
  // The CRD has the XRD's layout, so a fault in it is reported at its line in the XRD.
  const inXrd = (key: Key, index: number) => (index === 1 && key === "names" ? namesKey : key);
  const locate = (path: readonly Key[]) => xrd.origin.locate?.([...xrd.path, ...path.map(inXrd)]);
  return new Node(value, { file: xrd.origin.file, locate });
}

function rootOf(schema: Node, addedSpec: Schema, addedStatus: Schema): Schema {
  const own = schema.get("properties");
  const limit = own.get("metadata").get("properties").get("name").get("maxLength");
  const maxLength = Math.min(limit.present ? limit.number() : MAX_NAME_LENGTH, MAX_NAME_LENGTH);
  return compact({
    type: "object",
    description: schema.get("description").text(),
    "x-kubernetes-validations": schema.get("x-kubernetes-validations").value,
    required: ["spec"],
    properties: {
      apiVersion: { type: "string" },
      kind: { type: "string" },
      metadata: { type: "object", properties: { name: { type: "string", maxLength } } },
      spec: extended(own.get("spec"), addedSpec, [...KEPT, "x-kubernetes-preserve-unknown-fields"]),
      status: extended(own.get("status"), addedStatus, KEPT),
    },
  });
}

function extended(schema: Node, added: Schema, keywords: string[]): Schema {
  const kept = schema.entries().filter(([keyword]) => keywords.includes(keyword));
  const properties = schema.get("properties");
  return {
    ...Object.fromEntries(kept.map(([keyword, { value }]) => [keyword, value])),
    type: "object",
    properties: { ...(properties.present ? properties.object() : {}), ...added },
  };
}
