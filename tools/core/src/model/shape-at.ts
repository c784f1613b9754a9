import type { PathStep } from "@kindsmith/runtime/internal";
import type { Api, Shape, TypeDef } from "./api.js";
import { typeOf } from "./query.js";

const shapes = new WeakMap<TypeDef, Map<PathStep, Shape>>();

function shapesOf(type: TypeDef): Map<PathStep, Shape> {
  const known = shapes.get(type) ?? new Map(type.fields.map(({ name, shape }) => [name, shape]));
  shapes.set(type, known);
  return known;
}

/** The shape of the value at a path within a shape, if it has that path. */
export function shapeAt(api: Api, shape: Shape, steps: readonly PathStep[]): Shape | undefined {
  return steps.reduce<Shape | undefined>((holder, step) => {
    if (holder?.type === "array") return holder.items;
    if (holder?.type === "map") return holder.values;
    if (holder?.type !== "ref") return undefined;
    return shapesOf(typeOf(api, holder.id)).get(step);
  }, shape);
}
