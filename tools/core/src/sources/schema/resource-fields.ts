import type { Field, TypeDef } from "../../model/api.js";
import { apiVersionOf, OBJECT_META } from "../../model/query.js";

/** The fields that every resource has, whether or not its schema lists them. */
export function implicitResourceFields(): Field[] {
  return [
    {
      name: "apiVersion",
      shape: { type: "string" },
      description: "The group and version of this object's schema.",
    },
    { name: "kind", shape: { type: "string" }, description: "The kind of this object." },
    {
      name: "metadata",
      shape: { type: "ref", id: OBJECT_META },
      description: "The object's name, namespace, labels and other standard metadata.",
    },
  ];
}

/** Narrows a kind's `apiVersion` and `kind` to their one value, and makes both optional. */
export function pinKind(
  type: TypeDef,
  gvk: { group: string; version: string; kind: string },
): void {
  const values = new Map([
    ["apiVersion", apiVersionOf(gvk)],
    ["kind", gvk.kind],
  ]);
  type.fields = type.fields.map((field) => {
    const value = values.get(field.name);
    if (value === undefined) return field;
    const { required: _required, ...rest } = field;
    return { ...rest, shape: { type: "string", enum: [value] } };
  });
}
