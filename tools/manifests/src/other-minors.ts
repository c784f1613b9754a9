import type { Api, TypeId } from "@kindsmith/core/model/api";
import { shapeAt } from "@kindsmith/core/model/shape-at";
import type { Key } from "@kindsmith/core/sources/io/node";
import { embeddedMinors, embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";

let apis: Api[] | undefined;

/** The embedded minors in which a built-in kind has a field at the given path, oldest first. */
export function minorsWithField(kind: TypeId, steps: readonly Key[]): string[] {
  apis ??= embeddedMinors().map(embeddedSchemas);
  return apis
    .filter((api) => api.types[kind] && shapeAt(api, { type: "ref", id: kind }, steps))
    .map((api) => api.kubernetes as string);
}
