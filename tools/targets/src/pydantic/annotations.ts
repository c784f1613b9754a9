import { acceptsNull, type Checks, type Json, type Shape } from "../kit/index.js";
import { type AnnotationPart, annotationOf } from "../python/annotations.js";
import { pythonScalar, pythonString } from "../python/python-file.js";
import type { Attribute } from "./layout.js";
import { rustPattern } from "./pattern.js";

/** A part of an annotation. Limits are in `checked`, and no type checker sees them. */
export type Part = AnnotationPart | { checked: Part[]; by: Check[] } | Integer;

/** An `int` of one width, from the package's root module. */
interface Integer {
  integer: "Int32" | "Int64";
}

/** A call of pydantic's `Field`, or of a function of the package's root module. */
export interface Check {
  call: "Field" | "Pattern" | "one_of";
  args: string[];
}

export function attributeAnnotation({ field, presence, int32 }: Attribute): Part[] {
  return annotation(field.shape, presence === "optional", int32);
}

function annotation(shape: Shape, optional: boolean, int32: Attribute["int32"]): Part[] {
  const parts = withoutNone({ ...shape, nullable: false }, int32);
  const takesNone = (optional || acceptsNull(shape)) && (shape.type !== "any" || shape.enum);
  return takesNone ? [...parts, " | None"] : parts;
}

function withoutNone(shape: Shape, int32: Attribute["int32"]): Part[] {
  const plain = annotationOf(shape).filter(Boolean);
  const [first] = plain;
  if (typeof first === "object" && "typing" in first && first.typing === "Literal") return plain;
  const values = shape.enum?.filter((value) => value !== null).map(pythonValue) ?? [];
  return checked(alternatives(shape, plain, int32), [{ call: "one_of", args: values }]);
}

function alternatives(shape: Shape, plain: Part[], int32: Attribute["int32"]): Part[] {
  const { checks = {} } = shape;
  const pattern = checks.pattern ? [pythonString(rustPattern(checks.pattern))] : [];
  const text = checked(
    ["str"],
    [size(checks.minLength, checks.maxLength), { call: "Pattern", args: pattern }],
  );
  const isSmall =
    int32.includes(shape.type) && (shape.type !== "integer" || shape.format === "int32");
  const integer = checked([{ integer: isSmall ? "Int32" : "Int64" }], [bounds(checks, true)]);
  // A `float` alone would round a large integer.
  const number = checked(["int | float"], [bounds(checks, false)]);
  // The server gives a null in a list or a map the default.
  const member = (inner: Shape) => annotation(inner, inner.default !== undefined, int32);
  switch (shape.type) {
    case "array":
      return checked(
        ["list[", ...member(shape.items), "]"],
        [size(checks.minItems, checks.maxItems)],
      );
    case "map":
      return checked(
        ["dict[str, ", ...member(shape.values), "]"],
        [size(checks.minProperties, checks.maxProperties)],
      );
    case "string":
    case "time":
    case "micro-time":
      return text;
    case "integer":
      return integer;
    case "number":
      return number;
    case "int-or-string":
      return [...integer, " | ", ...text];
    case "quantity":
      return [...text, " | ", ...number];
    default:
      return plain;
  }
}

function checked(parts: Part[], checks: Check[]): Part[] {
  const by = checks.filter(({ args }) => args.length > 0);
  return by.length > 0 ? [{ checked: parts, by }] : parts;
}

function size(least?: number, most?: number): Check {
  return field({ min_length: least, max_length: most });
}

/** The server keeps each bound as a float, and compares an integer with that exactly. */
function bounds(checks: Checks, isInteger: boolean): Check {
  const bound = (limit: number | bigint | undefined, round: (value: number) => number) =>
    limit === undefined ? undefined : isInteger ? round(Number(limit)) : Number(limit);
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = checks;
  const step = Number(multipleOf);
  return field({
    [exclusiveMinimum ? "gt" : "ge"]: bound(minimum, exclusiveMinimum ? Math.floor : Math.ceil),
    [exclusiveMaximum ? "lt" : "le"]: bound(maximum, exclusiveMaximum ? Math.ceil : Math.floor),
    // Among fractions, the server allows for rounding in a way of its own.
    multiple_of: isInteger && Number.isInteger(step) && step > 0 ? step : undefined,
  });
}

function field(limits: Record<string, number | undefined>): Check {
  const args = Object.entries(limits).flatMap(([name, limit]) =>
    limit === undefined ? [] : `${name}=${Number.isInteger(limit) ? BigInt(limit) : limit}`,
  );
  return { call: "Field", args };
}

function pythonValue(value: Json): string {
  if (typeof value !== "object" || value === null) return pythonScalar(value);
  if (Array.isArray(value)) return `[${value.map(pythonValue).join(", ")}]`;
  const members = Object.entries(value).map(([k, v]) => `${pythonString(k)}: ${pythonValue(v)}`);
  return `{${members.join(", ")}}`;
}
