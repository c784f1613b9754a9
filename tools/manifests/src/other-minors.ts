import type { Api, Shape, TypeId } from "@kindsmith/core/model/api";
import type { Key } from "@kindsmith/core/sources/io/node";
import { embeddedMinors, embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";

let apis: Api[] | undefined;

/** The embedded minors in which a built-in kind has a field at the given path, oldest first. */
export function minorsWithField(kind: TypeId, steps: readonly Key[]): string[] {
  apis ??= embeddedMinors().map(embeddedSchemas);
  return apis.filter((api) => hasField(api, kind, steps)).map((api) => api.kubernetes as string);
}

function hasField(api: Api, id: TypeId, steps: readonly Key[]): boolean {
  let shape: Shape | undefined = { type: "ref", id };
  for (const step of steps) shape = shape && memberOf(api, shape, step);
  return shape !== undefined;
}

function memberOf(api: Api, shape: Shape, step: Key): Shape | undefined {
  if (shape.type === "array") return shape.items;
  if (shape.type === "map") return shape.values;
  const type = shape.type === "ref" ? api.types[shape.id] : undefined;
  return type?.fields.find((field) => field.name === step)?.shape;
}
