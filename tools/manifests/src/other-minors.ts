import type { Api, TypeId } from "@kindsmith/core/model/api";
import type { Key } from "@kindsmith/core/sources/io/node";
import { embeddedMinors, embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";
import { shapeAt } from "./shape-at.js";

let apis: Api[] | undefined;

/** The embedded minors in which a built-in kind has a field at the given path, oldest first. */
export function minorsWithField(kind: TypeId, steps: readonly Key[]): string[] {
  apis ??= embeddedMinors().map(embeddedSchemas);
  return apis.filter((api) => shapeAt(api, kind, steps)).map((api) => api.kubernetes as string);
}
