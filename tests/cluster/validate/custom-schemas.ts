// The table in fixtures/custom-schemas.yaml, as one CRD and objects with their expected verdicts.
import { join } from "node:path";
import { object, widget } from "../../support/crds.js";
import { documentsAt } from "../../support/files.js";

const [table] = documentsAt(join(import.meta.dirname, "../../fixtures/custom-schemas.yaml"));

export function customSchemas(minor) {
  const entries = Object.entries(table).filter(([, { since = minor }]) => since <= minor);
  const properties = Object.fromEntries(
    entries.map(([, { schema, rule }], index) => [
      `f${index}`,
      rule ? { ...schema, "x-kubernetes-validations": [{ rule }] } : schema,
    ]),
  );
  const versions = [{ root: object(properties) }];
  const crd = widget(
    {},
    { group: "table.example.com", kind: "Sample", scope: "Cluster", versions },
  );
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
