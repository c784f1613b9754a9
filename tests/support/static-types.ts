/** The cases whose invalid object has a wrong type; the others break a condition on a value. */
export const WRONG_TYPE = [
  "awkward-enums",
  "embedded-resource",
  "int-or-string",
  "nullable-fields",
  "preserve-unknown-fields",
  "punctuated-property-names",
  "reserved-word-properties",
  "same-kind-hyphenated-groups",
  "schemaless-root",
  "versions-unserved-deprecated",
];

/** An object without the nulls that the server drops, which static types do not allow. */
export function withoutDroppedNulls(api, object) {
  const clean = (shape, value) => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => clean(shape?.items, item));
    const fields = shape?.type === "ref" ? api.types[shape.id].fields : [];
    const members = Object.entries(value).flatMap(([key, member]) => {
      const inner = fields.find((field) => field.name === key)?.shape ?? shape?.values;
      return member === null && inner && !inner.nullable ? [] : [[key, clean(inner, member)]];
    });
    return Object.fromEntries(members);
  };
  return clean({ type: "ref", id: `${object.apiVersion}/${object.kind}` }, object);
}
