// The table in fixtures/custom-schemas.yaml, as one CRD and objects with their expected verdicts.
import { join } from "node:path";
import { objectsIn } from "./verdicts.js";

const [table] = objectsIn(join(import.meta.dirname, "../../fixtures/custom-schemas.yaml"));

export function customSchemas(minor) {
  const entries = Object.entries(table).filter(([, { since = minor }]) => since <= minor);
  const properties = Object.fromEntries(
    entries.map(([, { schema, rule }], index) => [
      `f${index}`,
      rule ? { ...schema, "x-kubernetes-validations": [{ rule }] } : schema,
    ]),
  );
  const schema = { openAPIV3Schema: { type: "object", properties } };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "samples.table.example.com" },
    spec: {
      group: "table.example.com",
      scope: "Cluster",
      names: { kind: "Sample", plural: "samples" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
  const head = { apiVersion: "table.example.com/v1", kind: "Sample", metadata: { name: "a" } };
  const rows = entries.flatMap(([name, { accepts, refuses }], index) =>
    [...accepts, ...refuses].map((value, at) => ({
      edit: `${name}: ${JSON.stringify(value)}`,
      accepted: at < accepts.length,
      object: { ...head, [`f${index}`]: value },
    })),
  );
  return { crd, rows };
}
