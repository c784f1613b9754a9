import {
  type Api,
  acceptsNull,
  compareText,
  type Field,
  identicalTypes,
  plainText,
  referencesOf,
  requiredFields,
  type Shape,
  type TypeDef,
  type TypeId,
  typeOf,
} from "../kit/index.js";
import { boundsOf, combinationsOf, unlessNull } from "./conditions.js";
import { allOf, isEmpty, type JsonSchema } from "./json-schema.js";
import { type Form, scalarForms } from "./scalars.js";

/** Writes an API's types as JSON Schema definitions that accept what the server accepts. */
export class Definitions {
  private readonly aliases: Map<TypeId, TypeId>;
  private readonly requiredIn: (type: TypeDef) => Field[];
  private readonly written = new Map<TypeId, JsonSchema>();

  /** @param strict whether a key that a type does not declare is refused */
  constructor(
    readonly api: Api,
    private readonly strict: boolean,
  ) {
    this.aliases = identicalTypes(api);
    this.requiredIn = requiredFields(api);
  }

  reference(id: TypeId): JsonSchema {
    return { $ref: `#/definitions/${encodeURIComponent(keyOf(this.original(id)))}` };
  }

  /** The definitions of the given types and of all that they lead to. */
  reachableFrom(roots: TypeId[]): Record<string, JsonSchema> {
    const found = new Set(roots);
    for (const id of found) {
      for (const next of referencesOf(typeOf(this.api, id))) found.add(this.original(next));
    }
    return Object.fromEntries([...found].sort(compareText).map((id) => [keyOf(id), this.of(id)]));
  }

  /** A type's definition. It allows null; a place that does not says so beside its reference. */
  private of(id: TypeId): JsonSchema {
    const known = this.written.get(id);
    if (known) return known;
    const type = typeOf(this.api, id);
    const required = this.requiredIn(type);
    // The server counts keys after it has filled in defaults.
    const { minProperties, maxProperties } = type.checks ?? {};
    const defaults = type.fields.some((field) => field.shape.default !== undefined);
    const schema: JsonSchema = {
      ...annotations(type),
      type: ["object", "null"],
      properties: Object.fromEntries(
        type.fields.map((field) => {
          const value = this.value(field.shape, !!type.custom, !required.includes(field));
          return [field.name, { ...annotations(field), default: field.shape.default, ...value }];
        }),
      ),
      required: required.length > 0 ? required.map((field) => field.name) : undefined,
      additionalProperties: this.strict && !type.open ? false : undefined,
      minProperties: defaults ? undefined : minProperties,
      maxProperties,
      ...unlessNull(combinationsOf(this.api, type.checks, { type: "ref", id })),
    };
    this.written.set(id, schema);
    return schema;
  }

  /** @param omissible whether the server takes a null here for a value that was left out */
  private value(shape: Shape, custom: boolean, omissible: boolean): JsonSchema {
    // Go decodes a null anywhere as the zero value. In a custom resource, a default replaces it.
    const nullable = shape.nullable
      ? acceptsNull(shape)
      : !custom || omissible || shape.default !== undefined;
    const combinations = combinationsOf(this.api, shape.checks, { ...shape, nullable: undefined });
    const zero = !custom && shape.type === "string" && shape.enum?.length !== 1 ? [""] : [];
    const conditions = [
      { enum: shape.enum && [...new Set([...shape.enum, ...zero, ...(nullable ? [null] : [])])] },
      nullable ? unlessNull(combinations) : combinations,
    ];
    if (shape.type === "ref") {
      const extra = allOf([nullable ? {} : { type: "object" }, ...conditions]);
      // Draft 7 ignores the keywords beside a reference.
      const reference = this.reference(shape.id);
      return isEmpty(extra) ? reference : allOf([{ allOf: [reference] }, extra]);
    }

    const bounds = boundsOf(shape.checks);
    const forms = this.forms(shape, custom).map(({ type, ...keywords }, index) =>
      allOf([
        { type: nullable && index === 0 ? [type, "null"] : type },
        bounds[type] ?? {},
        ...Object.entries(keywords).map(([keyword, value]) => ({ [keyword]: value })),
      ]),
    );
    // Strict validators frown on a list of types, but for one type and null.
    return allOf([forms.length > 1 ? { anyOf: forms } : (forms[0] ?? {}), ...conditions]);
  }

  private forms(shape: Exclude<Shape, { type: "ref" }>, custom: boolean): Form[] {
    if (shape.type === "array") {
      // Only the CRD machinery enforces that a set has no repeats.
      const uniqueItems = (custom && shape.listType === "set") || undefined;
      return [{ type: "array", items: this.value(shape.items, custom, false), uniqueItems }];
    }
    if (shape.type === "map") {
      return [{ type: "object", additionalProperties: this.value(shape.values, custom, true) }];
    }
    return scalarForms(shape, custom);
  }

  private original(id: TypeId): TypeId {
    return this.aliases.get(id) ?? id;
  }
}

/** `apps.v1.Deployment`. A slash would need escaping in every reference. */
function keyOf(id: TypeId): string {
  return id.replaceAll("/", ".");
}

function annotations({ description, deprecated }: TypeDef | Field): JsonSchema {
  return {
    description: description && plainText(description),
    deprecated: deprecated ? true : undefined,
  };
}
