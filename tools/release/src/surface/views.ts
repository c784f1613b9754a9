// Different spellings of one type, brought to the same terms before they are compared.
import { jsonTypesOf } from "./flow.js";
import type { Shape, Surface } from "./graph.js";
import { typeParameterName } from "./type-parameters.js";

/** Each of these can stand for those after it. */
const LISTS = ["Array", "ReadonlyArray", "Iterable"];

const KEYWORDS_OF_LITERALS: [RegExp, string][] = [
  [/^(StringLiteral|NoSubstitutionTemplateLiteral|TemplateLiteralType)\b/, "StringKeyword"],
  [/^(NumericLiteral|PrefixUnaryExpression)\b/, "NumberKeyword"],
  [/^(True|False)Keyword$/, "BooleanKeyword"],
  [/^UndefinedKeyword$/, "VoidKeyword"],
  [/^(object|function|constructor|ArrayType|TupleType)$/, "ObjectKeyword"],
];

/** The name of the member that marks a union to which later releases may add. */
export const EXTENSIBLE = "(extensible)";

/** The parts that count by position, in order. */
export function partsOf(surface: Surface, { members }: Shape): Shape[] {
  const parts: Shape[] = [];
  for (let part = members.get("0"); part; part = members.get(String(parts.length))) {
    parts.push(surface[part.shape] as Shape);
  }
  return parts;
}

/** What a union or an intersection is made of, however it is nested. Any other shape is one part. */
export function flatten(surface: Surface, shape: Shape, form: "union" | "intersection"): Shape[] {
  const all = new Set([shape]);
  for (const each of all) {
    if (each.form === form) for (const part of partsOf(surface, each)) all.add(part);
  }
  return [...all].filter((each) => each.form !== form);
}

/** Whether a union, or one that it holds, told its consumers to expect more alternatives. */
export function isExtensible(surface: Surface, shape: Shape): boolean {
  if (shape.form !== "union") return false;
  return (
    shape.members.has(EXTENSIBLE) ||
    partsOf(surface, shape).some((part) => part.members.has(EXTENSIBLE))
  );
}

/** An intersection of objects that share no member, as one object. Any other shape as it is. */
export function merged(surface: Surface, shape: Shape): Shape {
  if (shape.form !== "intersection") return shape;
  const parts = flatten(surface, shape, "intersection");
  const entries = parts.flatMap(({ members }) => [...members]);
  const members = new Map(entries);
  const plain = members.size === entries.length && parts.every(({ form }) => form === "object");
  return plain ? { form: "object", members } : shape;
}

/** A list's item type, and its rank: a list of a lower rank can stand for one of a higher. */
export function asList(surface: Surface, shape: Shape): { item: Shape; rank: number } | undefined {
  const [first, second, third] = partsOf(surface, shape);
  if (shape.form === "ArrayType" && first) return { item: first, rank: 0 };
  if (shape.form === "TypeOperator ReadonlyKeyword" && first?.form === "ArrayType") {
    return { item: partsOf(surface, first)[0] as Shape, rank: 1 };
  }
  const rank = shape.form === "apply" && !third ? LISTS.indexOf(first?.form ?? "") : -1;
  return rank >= 0 && second ? { item: second, rank } : undefined;
}

/** A use of a generic type, without the last type arguments where those repeat their defaults. */
export function withoutDefaults(surface: Surface, use: Shape): Shape {
  const [generic, ...args] = use.form === "apply" ? partsOf(surface, use) : [];
  if (generic?.form !== "generic") return use;
  const members = new Map(use.members);
  for (let index = args.length - 1; index >= 0; index--) {
    const parameter = generic.members.get(typeParameterName(index));
    if (parameter?.presence !== "optional") break;
    const [, fallback] = partsOf(surface, surface[parameter.shape] as Shape);
    if (fallback !== args[index]) break;
    members.delete(String(index + 1));
  }
  if (members.size === use.members.size) return use;
  return members.size === 1 ? generic : { form: "apply", members };
}

/** A Python annotation's words, and apart from them the values between its `Literal`'s brackets. */
export function splitAnnotation(surface: Surface, annotation: Shape) {
  const words = partsOf(surface, annotation);
  const forms = words.map(({ form }) => form);
  const start = forms.indexOf("Literal") + 2;
  const inside = start > 1 ? words.splice(start, forms.indexOf("]", start) - start) : [];
  return { words, values: inside.map(({ form }) => form).filter((form) => form !== ",") };
}

/** Whether every value of one shape is also one of another, going by their forms alone. */
export function isWithin(narrow: Shape, wide: Shape): boolean {
  if (wide.form === "UnknownKeyword" || narrow.form === "NeverKeyword") return true;
  return KEYWORDS_OF_LITERALS.some(
    ([form, keyword]) => wide.form === keyword && form.test(narrow.form),
  );
}

/** Whether one JSON Schema allows all the types that another does. */
export function allowsTypesOf(wide: Shape, narrow: Shape): boolean {
  const [allowed, types] = [jsonTypesOf(wide), jsonTypesOf(narrow)];
  if (!allowed || !types) return false;
  const allows = (type: string) =>
    allowed.includes(type) || (type === "integer" && allowed.includes("number"));
  return allowed.length === 0 || (types.length > 0 && types.every(allows));
}
