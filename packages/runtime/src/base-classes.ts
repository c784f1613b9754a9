// biome-ignore-all lint/complexity/noThisInStatic: this is the generated subclass
import { attributeTypes } from "./client-node/attribute-types.js";
import { type ResolvedType, typeOfInstance } from "./codec/resolved-type.js";
import { convert, copyFields, type Mode } from "./codec/walk.js";
import { boxInteger } from "./json.js";
import type { AttributeType, KindInfo, ModelClass, TypeInfo } from "./schema.js";
import { typeInfo } from "./type-info.js";

const TO_JSON: Mode = { encode: true, wrapInteger: boxInteger };

const attributeMaps = new WeakMap<object, AttributeType[]>();

/** The base of every generated class. */
export class Model {
  static readonly discriminator: string | undefined = undefined;
  static readonly mapping: Record<string, string> | undefined = undefined;

  static get attributeTypeMap(): AttributeType[] {
    const type = typeInfo(this);
    if (!attributeMaps.has(type)) attributeMaps.set(type, attributeTypes(type));
    return attributeMaps.get(type) as AttributeType[];
  }

  static getAttributeTypeMap(): AttributeType[] {
    return this.attributeTypeMap;
  }

  constructor(init?: unknown) {
    const type = typeOfInstance(this) as ResolvedType;
    if (type.kind) Object.assign(this, { apiVersion: type.kind.apiVersion, kind: type.kind.kind });
    if (init !== undefined) convert(init, type, this, { construct: true });
  }

  toJSON(): unknown {
    return copyFields(this, typeOfInstance(this) as ResolvedType, {}, TO_JSON, 0);
  }
}

const guards = new WeakMap<TypeInfo, (value: unknown) => boolean>();

/** The base of a kind's class. Its statics are getters, so that they cost nothing until read. */
export class Kind extends Model {
  static get apiVersion(): string {
    return kindOf(this).apiVersion;
  }

  static get kind(): string {
    return kindOf(this).kind;
  }

  static get group(): string {
    return kindOf(this).apiVersion.replace(/\/?[^/]*$/, "");
  }

  static get version(): string {
    return kindOf(this).apiVersion.replace(/.*\//, "");
  }

  static get plural(): string | undefined {
    return kindOf(this).plural;
  }

  static get scope(): string | undefined {
    return kindOf(this).scope;
  }

  static get subresources(): readonly string[] | undefined {
    return kindOf(this).subresources;
  }

  static get hasScale(): boolean | undefined {
    return this.subresources?.includes("scale");
  }

  static get hasStatus(): boolean | undefined {
    return this.subresources?.includes("status");
  }

  /** It is bound, so that it can be passed to `filter`. */
  static get is(): unknown {
    const info = typeInfo(this);
    if (!guards.has(info)) guards.set(info, (value) => isOfKind(info, value));
    return guards.get(info);
  }
}

const kindOf = (model: ModelClass) => typeInfo(model).kind as KindInfo;

function isOfKind({ model, kind: expected }: TypeInfo, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { apiVersion, kind } = value as Partial<KindInfo>;
  // The items of a list come without apiVersion and kind.
  if (value instanceof model && !apiVersion && !kind) return true;
  return apiVersion === expected?.apiVersion && kind === expected?.kind;
}
