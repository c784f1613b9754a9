import { addAlias, guardMicroTime } from "./client-node/accessors.js";
import { attributeTypes } from "./client-node/attribute-types.js";
import { convert, ENCODE } from "./codec/codec.js";
import { type Step, stepFor } from "./codec/step.js";
import { copyFields } from "./codec/walk.js";
import type { AttributeType, KindInfo, ModelClass, Schema, TypeOptions } from "./schema.js";
import { type ResolvedType, resolvedType, TYPE, toSchema, typeOfInstance } from "./type-info.js";

type Fields = Record<string, Schema | ModelClass>;

const attributeMaps = new WeakMap<object, AttributeType[]>();

class Model {
  static readonly discriminator: string | undefined = undefined;
  static readonly mapping: Record<string, string> | undefined = undefined;

  static get attributeTypeMap(): AttributeType[] {
    // biome-ignore lint/complexity/noThisInStatic: this is the generated subclass
    const type = resolvedType(this);
    if (!attributeMaps.has(type)) attributeMaps.set(type, attributeTypes(type));
    return attributeMaps.get(type) as AttributeType[];
  }

  static getAttributeTypeMap(): AttributeType[] {
    // biome-ignore lint/complexity/noThisInStatic: this is the generated subclass
    return this.attributeTypeMap;
  }

  constructor(init?: unknown) {
    const type = typeOfInstance(this) as ResolvedType;
    if (type.kind) Object.assign(this, { apiVersion: type.kind.apiVersion, kind: type.kind.kind });
    if (init !== undefined) convert(init, type, this, { construct: true });
  }

  toJSON(): unknown {
    return copyFields(this, typeOfInstance(this) as ResolvedType, {}, ENCODE, 0);
  }
}

/**
 * Makes a generated class.
 *
 * @param fields called at the class's first use, so it may name classes that come later
 */
export function model(name: string, fields: () => Fields, options?: TypeOptions): ModelClass {
  const Class = { [name]: class extends Model {} }[name] as typeof Model;
  let type: ResolvedType | undefined;
  Object.defineProperty(Class.prototype, TYPE, {
    value: () => {
      type ??= resolve(name, fields(), options, Class.prototype);
      return type;
    },
  });
  return options?.kind ? Object.assign(Class, kindStatics(options.kind, Class)) : Class;
}

function resolve(
  name: string,
  given: Fields,
  options: TypeOptions | undefined,
  prototype: object,
): ResolvedType {
  const fields = new Map<string, Schema>();
  const steps = new Map<string, Step>();
  let aliases: Map<string, string> | undefined;
  for (const [key, value] of Object.entries(given)) {
    const schema = toSchema(value);
    fields.set(key, schema);
    steps.set(key, stepFor(schema));
    if (schema.type === "micro-time") guardMicroTime(prototype, key);
    if (schema.alias) {
      aliases = (aliases ?? new Map()).set(schema.alias, key);
      addAlias(prototype, key, schema.alias);
    }
  }
  const [Instance, Wire] = [allocator(prototype), allocator(Object.prototype)];
  return { name, fields, steps, prototype, Instance, Wire, aliases, ...options };
}

/** Engines size the objects of each constructor to fit, but must grow those of `Object.create`. */
function allocator(prototype: object): ResolvedType["Instance"] {
  function Blank() {}
  Blank.prototype = prototype;
  return Blank as unknown as ResolvedType["Instance"];
}

function kindStatics(info: KindInfo, Class: typeof Model): object {
  const { apiVersion, kind } = info;
  const slash = apiVersion.indexOf("/");
  const is = (value: Partial<KindInfo> | null | undefined): boolean =>
    // The items of a list come without apiVersion and kind.
    value instanceof Class && !value.apiVersion && !value.kind
      ? true
      : value?.apiVersion === apiVersion && value.kind === kind && typeof value === "object";
  return {
    ...info,
    group: apiVersion.slice(0, Math.max(slash, 0)),
    version: apiVersion.slice(slash + 1),
    is,
  };
}
