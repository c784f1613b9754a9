import type { Api, Json, Shape } from "@kindsmith/core/model/api";
import { acceptsNull, requiredOnInput, typeOf } from "@kindsmith/core/model/query";
import type { ExampleObject } from "../kit/example.js";
import { shapeOfMember, zeroValue } from "../kit/values.js";

export function typedManifest({
  edition,
  kind,
  manifest,
}: Omit<ExampleObject, "options">): Record<string, Json> {
  return typedValue(edition.api, { type: "ref", id: kind.type }, manifest) as typeof manifest;
}

/**
 * A valid value in the form that static types allow, which the server reads as the same. It takes
 * more than they do: a null for any field, and in a built-in kind a null in a list or a map, an
 * empty string for an enum, and the lack of some fields that the spec requires.
 *
 * @param isCustom whether a CRD's rules apply to the value
 */
export function typedValue(api: Api, shape: Shape, value: Json, isCustom = false): Json {
  if (value === null) {
    if (keepsNull(shape)) return null;
    return isCustom ? (shape.default ?? null) : zeroValue(api, shape);
  }
  if (typeof value !== "object") return value;
  const type = shape.type === "ref" ? typeOf(api, shape.id) : undefined;
  const custom = type ? type.custom === true : isCustom;
  const typed = (inner: Shape | undefined, member: Json) =>
    inner ? typedValue(api, inner, member, custom) : member;
  if (Array.isArray(value)) return value.map((item) => typed(shapeOfMember(api, shape, ""), item));

  const members = new Map<string, Json>();
  for (const [key, member] of Object.entries(value)) {
    const inner = shapeOfMember(api, shape, key);
    const isUnset =
      member === null
        ? inner && !keepsNull(inner) && (type || (custom && inner.default === undefined))
        : member === "" && type && !custom && inner?.enum?.includes("") === false;
    if (!isUnset) members.set(key, typed(inner, member));
  }
  for (const field of type && !custom ? type.fields.filter(requiredOnInput) : []) {
    if (!members.has(field.name)) members.set(field.name, zeroValue(api, field.shape));
  }
  return Object.fromEntries(members);
}

const keepsNull = (shape: Shape) => acceptsNull(shape) || shape.type === "any";
