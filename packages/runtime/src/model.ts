import { addAlias, guardMicroTime } from "./client-node/accessors.js";
import { attributeTypes } from "./client-node/attribute-types.js";
import { type ResolvedType, typeOfInstance } from "./codec/resolved-type.js";
import { convert, copyFields, ENCODE } from "./codec/walk.js";
import type {
  AttributeType,
  KindInfo,
  ModelClass,
  Schema,
  TypeInfo,
  TypeOptions,
} from "./schema.js";
import { TYPE, toSchema, typeInfo } from "./type-info.js";

type Fields = Record<string, Schema | ModelClass>;

const attributeMaps = new WeakMap<object, AttributeType[]>();

class Model {
  static readonly discriminator: string | undefined = undefined;
  static readonly mapping: Record<string, string> | undefined = undefined;

  static get attributeTypeMap(): AttributeType[] {
    // biome-ignore lint/complexity/noThisInStatic: this is the generated subclass
    const type = typeInfo(this);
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
  let info: TypeInfo | undefined;
  // A module makes hundreds of these, and changing a class costs several times what making it does.
  const Class: typeof Model = withKind(
    options?.kind,
    class extends Model {
      static override get name() {
        return name;
      }

      [TYPE](): TypeInfo {
        info ??= { name, model: Class, fields: prepare(fields(), Class.prototype), ...options };
        return info;
      }
    },
  );
  return Class;
}

/** Gives the fields' schemas, and adds the accessors that some of them need. */
function prepare(given: Fields, prototype: object): TypeInfo["fields"] {
  const fields = new Map<string, Schema>();
  for (const key of Object.keys(given)) {
    const schema = toSchema(given[key] as Schema | ModelClass);
    fields.set(key, schema);
    if (schema.type === "micro-time") guardMicroTime(prototype, key);
    if (schema.alias) addAlias(prototype, key, schema.alias);
  }
  return fields;
}

function withKind(info: KindInfo | undefined, Class: typeof Model): typeof Model {
  if (!info) return Class;
  const { apiVersion, kind } = info;
  const slash = apiVersion.indexOf("/");
  const is = (value: Partial<KindInfo> | null | undefined): boolean =>
    // The items of a list come without apiVersion and kind.
    value instanceof Class && !value.apiVersion && !value.kind
      ? true
      : value?.apiVersion === apiVersion && value.kind === kind && typeof value === "object";
  const group = apiVersion.slice(0, Math.max(slash, 0));
  return Object.assign(Class, info, { group, version: apiVersion.slice(slash + 1), is });
}
