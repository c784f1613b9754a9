import { apiVersionOf } from "@kindsmith/core/model/query";
import { embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";

const SCALARS = {
  string: "a",
  boolean: true,
  integer: 1,
  number: 1.5,
  quantity: "1Gi",
  "int-or-string": 1,
  time: "2025-01-02T03:04:05Z",
  "micro-time": "2025-01-02T03:04:05.000006Z",
  any: { description: "a" },
};

/**
 * An object of each kind that an embedded minor serves, for an example writer. Between them they set
 * every field, with values that fit the types but not the server's rules.
 */
export function everyField(minor) {
  const api = embeddedSchemas(minor);
  const filled = new Set();
  const fill = (shape, name = "") => {
    if (shape.type === "array") return [fill(shape.items)];
    // The specs do not tell a struct without fields from an object that takes any.
    const mayBeStruct = shape.values?.type === "any" && name !== "dependencies";
    if (shape.type === "map") return mayBeStruct ? {} : { a: fill(shape.values) };
    if (shape.format === "byte") return "YQ==";
    if (shape.type !== "ref") return shape.enum?.find(Boolean) ?? SCALARS[shape.type];
    if (filled.has(shape.id)) return {};
    filled.add(shape.id);
    return Object.fromEntries(
      api.types[shape.id].fields.map(({ name, shape }) => [name, fill(shape, name)]),
    );
  };
  const edition = { prefix: `v${minor}`, api };
  return api.kinds
    .filter(({ resource }) => resource)
    .map((kind) => {
      const { metadata, ...fields } = fill({ type: "ref", id: kind.type });
      const head = {
        apiVersion: apiVersionOf(kind),
        kind: kind.kind,
        metadata: { ...metadata, name: "a" },
      };
      return {
        name: "m",
        version: "0.0.0",
        options: {},
        edition,
        kind,
        manifest: { ...fields, ...head },
      };
    });
}
