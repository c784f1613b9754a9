import type { Api, Shape, TypeId } from "@kindsmith/core/model/api";
import type { Key } from "@kindsmith/core/sources/io/node";

/** The shape of the value at a path in a type, if the type has that path. */
export function shapeAt(api: Api, id: TypeId, steps: readonly Key[]): Shape | undefined {
  let shape: Shape | undefined = { type: "ref", id };
  for (const step of steps) shape = shape && memberOf(api, shape, step);
  return shape;
}

function memberOf(api: Api, shape: Shape, step: Key): Shape | undefined {
  if (shape.type === "array") return shape.items;
  if (shape.type === "map") return shape.values;
  const type = shape.type === "ref" ? api.types[shape.id] : undefined;
  return type?.fields.find((field) => field.name === step)?.shape;
}
