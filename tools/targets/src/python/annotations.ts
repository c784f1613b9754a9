import { acceptsNull, type Json, type ScalarType, type Shape, type TypeId } from "../kit/index.js";
import { pythonScalar } from "./python-file.js";

const SCALARS: Record<Exclude<ScalarType, "any">, string> = {
  string: "str",
  integer: "int",
  number: "float",
  boolean: "bool",
  time: "str",
  "micro-time": "str",
  quantity: "str | int | float",
  "int-or-string": "int | str",
};

/** Plain text, a name from the `typing` module, the values of a `Literal`, or one of the API's types. */
export type AnnotationPart = string | { typing: string } | { values: string[] } | { type: TypeId };

/** A shape's annotation, in which names are yet to be imported. */
export function annotationOf(shape: Shape): AnnotationPart[] {
  const values = shape.enum?.filter((value) => value !== null).map(literal) ?? [];
  const nullable = acceptsNull(shape) ? " | None" : "";
  if (values.length > 0 && values.every((value) => value !== undefined)) {
    return [{ typing: "Literal" }, "[", { values }, "]", nullable];
  }
  if (shape.type === "any") return [{ typing: "Any" }];
  if (shape.type === "array") return ["list[", ...annotationOf(shape.items), "]", nullable];
  if (shape.type === "map") return ["dict[str, ", ...annotationOf(shape.values), "]", nullable];
  return [shape.type === "ref" ? { type: shape.id } : SCALARS[shape.type], nullable];
}

/** A value as an argument of `Literal`, which takes no fractions, lists or dictionaries. */
function literal(value: Json): string | undefined {
  if (typeof value === "object") return undefined;
  return typeof value !== "number" || Number.isSafeInteger(value) ? pythonScalar(value) : undefined;
}
