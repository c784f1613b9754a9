import { type Api, type Branch, type Checks, type Shape, typeOf } from "../kit/index.js";
import { ecmascriptPattern } from "./ecmascript-pattern.js";
import { allOf, isEmpty, type JsonSchema } from "./json-schema.js";

/** A schema that accepts all that the server does. It is `exact` when it accepts no more. */
interface Translation {
  schema: JsonSchema;
  exact: boolean;
}

/** The bounds and the pattern of a value, by the JSON type that they apply to. */
export function boundsOf(checks: Checks = {}): Record<string, JsonSchema> {
  const { minLength, maxLength, minItems, maxItems, minProperties, maxProperties } = checks;
  const number = {
    [checks.exclusiveMinimum ? "exclusiveMinimum" : "minimum"]: checks.minimum,
    [checks.exclusiveMaximum ? "exclusiveMaximum" : "maximum"]: checks.maximum,
    // Validators divide in floating point, and so find that 0.3 is no multiple of 0.1.
    multipleOf: isWholeStep(checks.multipleOf) ? checks.multipleOf : undefined,
  };
  return {
    string: { pattern: checks.pattern && ecmascriptPattern(checks.pattern), minLength, maxLength },
    integer: number,
    number,
    array: { minItems, maxItems, uniqueItems: checks.uniqueItems || undefined },
    object: { minProperties, maxProperties },
  };
}

/** The `allOf`, `anyOf`, `oneOf` and `not` of a value that is not null. CEL rules are left out. */
export function combinationsOf(api: Api, checks: Checks | undefined, shape: Shape): JsonSchema {
  return checks ? combine(api, checks, shape).schema : {};
}

function combine(api: Api, checks: Checks, shape: Shape | undefined): Translation {
  const translateAll = (branches: Branch[] = []) => branches.map((b) => translate(api, b, shape));
  const schemasOf = (parts: Translation[]) => parts.map((part) => part.schema);
  const [all, any, one, not] = [
    translateAll(checks.allOf),
    translateAll(checks.anyOf),
    translateAll(checks.oneOf),
    translateAll(checks.not && [checks.not]),
  ];
  const every = schemasOf(all).filter((schema) => !isEmpty(schema));
  // A branch that accepts too much would make `oneOf` and `not` refuse too much.
  const schema = allOf([
    every.length > 0 ? { allOf: every } : {},
    any.length > 0 ? { anyOf: schemasOf(any) } : {},
    one.length > 0 ? { [one.every(isExact) ? "oneOf" : "anyOf"]: schemasOf(one) } : {},
    not[0]?.exact ? { not: not[0].schema } : {},
  ]);
  return { schema, exact: [...all, ...any, ...one, ...not].every(isExact) };
}

/** The server judges a branch after it has dropped nulls and filled in defaults. */
function translate(api: Api, branch: Branch, shape: Shape | undefined): Translation {
  const fields = shape?.type === "ref" ? typeOf(api, shape.id).fields : [];
  const required = new Set(branch.required);
  const properties = new Map<string, JsonSchema>();
  const parts = [combine(api, branch, shape)];
  let exact =
    !branch.format &&
    !branch.rules &&
    (!branch.pattern || ecmascriptPattern(branch.pattern) !== undefined) &&
    (branch.multipleOf === undefined || isWholeStep(branch.multipleOf)) &&
    (branch.minProperties ?? branch.maxProperties) === undefined;

  for (const name of new Set([...required, ...Object.keys(branch.properties ?? {})])) {
    const member =
      shape?.type === "map" ? shape.values : fields.find((field) => field.name === name)?.shape;
    const inner = branch.properties && Object.hasOwn(branch.properties, name);
    const part = translate(api, inner ? (branch.properties?.[name] as Branch) : {}, member);
    if (member?.default !== undefined) required.delete(name);
    exact &&= part.exact && !(inner && member?.default !== undefined);
    if (!member || member.nullable) properties.set(name, part.schema);
    else if (required.has(name)) properties.set(name, allOf([part.schema, NOT_NULL]));
    else properties.set(name, unlessNull(part.schema));
  }
  const itemShape = shape?.type === "array" ? shape.items : undefined;
  const items = branch.items && translate(api, branch.items, itemShape);

  const known = jsonTypeOf(shape);
  const bounds = boundsOf(branch);
  const byType: Record<string, JsonSchema> = {
    string: bounds.string as JsonSchema,
    [known === "integer" ? known : "number"]: bounds.number as JsonSchema,
    array: { ...bounds.array, items: items?.schema },
    object: {
      ...bounds.object,
      required: required.size > 0 ? [...required] : undefined,
      properties: properties.size > 0 ? Object.fromEntries(properties) : undefined,
    },
  };
  const typed = Object.entries(byType)
    .filter(([type, keywords]) => !isEmpty(keywords) && (known ?? type) === type)
    .map(([type, keywords]): JsonSchema => {
      // Strict validators want a type beside the keywords that apply to it.
      const schema = { type, ...keywords };
      return known ? schema : { anyOf: [schema, { not: { type } }] };
    });
  const type = branch.type && branch.type !== known ? { type: branch.type } : {};
  return {
    schema: allOf([type, { enum: branch.enum }, ...typed, ...parts.map((part) => part.schema)]),
    exact: exact && parts.every(isExact) && (items?.exact ?? true),
  };
}

const NOT_NULL: JsonSchema = { not: { const: null } };

/** A schema that lets null through and holds anything else to the given one. */
export function unlessNull(schema: JsonSchema): JsonSchema {
  return isEmpty(schema) ? {} : { if: { const: null }, else: schema };
}

/** The one JSON type that a shape's values have, if there is one. */
function jsonTypeOf(shape: Shape | undefined): string | undefined {
  if (!shape || shape.nullable) return undefined;
  const types: Partial<Record<Shape["type"], string>> = {
    ref: "object",
    map: "object",
    array: "array",
    string: "string",
    time: "string",
    integer: "integer",
    number: "number",
    boolean: "boolean",
  };
  return types[shape.type];
}

function isWholeStep(step: Checks["multipleOf"]): boolean {
  return Number.isInteger(Number(step)) && Number(step) > 0;
}

function isExact(translation: Translation): boolean {
  return translation.exact;
}
