import { type Schema, type TypeInfo, typeInfo } from "@kindsmith/runtime/v1";
import { fitsInt64, hasType } from "../structure.js";
import { fingerprint, identities } from "./compare.js";
import { celNamesOf } from "./field-names.js";
import { durationOfField, timestampOfField } from "./time.js";
import { emptyFields, refuse, Struct, sizeOf } from "./values.js";

type Fields = TypeInfo["fields"];

const NO_FIELDS: Fields = new Map();

/** A JSON value as the CEL value that its schema makes of it. */
export function celValue(value: unknown, schema: Schema | undefined): unknown {
  // An update may leave a value in place that was stored under an earlier schema.
  if (schema && value !== null && !hasType(value, schema.type))
    refuse("a value has the wrong type");
  if (typeof value === "string") return celString(value, schema);
  if (typeof value === "bigint") {
    return schema?.type !== "number" && fitsInt64(value) ? value : Number(value);
  }
  if (typeof value === "number") {
    return schema?.type !== "number" && Number.isInteger(value) ? BigInt(value) : value;
  }
  if (typeof value !== "object" || value === null) return value;
  const isFreeForm = schema?.type === "map" && schema.items?.type === "any";
  const fields = schema?.model ? typeInfo(schema.model).fields : isFreeForm && NO_FIELDS;
  if (fields) return new JsonStruct(value as Record<string, unknown>, fields);
  const collection = Array.isArray(value)
    ? celList(value, schema)
    : new Map(Object.entries(value).map(([key, each]) => [key, celValue(each, schema?.items)]));
  if (sizeOf(collection) === 0) emptyFields.add(collection);
  return collection;
}

function celString(text: string, schema: Schema | undefined): unknown {
  switch (schema?.type === "time" ? "date-time" : schema?.type === "string" && schema.format) {
    case "date":
    case "date-time":
      return timestampOfField(text);
    case "duration":
      return durationOfField(text);
    case "byte":
      // The schema demands standard base64, but rules read the URL-safe kind.
      if (!/^([\w-]{4})*([\w-]{2}[\w=-]=)?$/.test(text)) refuse("a field is not URL-safe base64");
      return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) =>
        character.charCodeAt(0),
      );
    default:
      return text;
  }
}

function celList(items: unknown[], schema: Schema | undefined): unknown[] {
  const list = items.map((item) => celValue(item, schema?.items));
  if (schema?.listType === "set") identities.set(list, fingerprint);
  else if (schema?.listType === "map") {
    const keys = schema.mapKeys ?? [];
    identities.set(list, (item) =>
      fingerprint(item instanceof JsonStruct ? keys.map((key) => item.json[key]) : item),
    );
  }
  return list;
}

const properties = new WeakMap<Fields, Map<string, string>>();

function propertiesByCelName(fields: Fields): Map<string, string> {
  let names = properties.get(fields);
  if (!names) {
    names = new Map();
    for (const key of fields.keys()) for (const name of celNamesOf(key)) names.set(name, key);
    properties.set(fields, names);
  }
  return names;
}

/** Converts a field when a rule reads it, since most rules read little of a large object. */
class JsonStruct extends Struct {
  private converted: Map<string, unknown> | undefined;

  constructor(
    readonly json: Record<string, unknown>,
    private readonly fields: Fields,
  ) {
    super();
  }

  get(name: string): unknown {
    const key = name.includes("__") ? (propertiesByCelName(this.fields).get(name) ?? name) : name;
    return Object.hasOwn(this.json, key) ? (this.member(key) ?? undefined) : undefined;
  }

  members(): Map<string, unknown> {
    return new Map(Object.keys(this.json).map((key) => [key, this.member(key)]));
  }

  declares(key: string): boolean {
    return this.fields.has(key);
  }

  private member(key: string): unknown {
    const value = this.json[key];
    if (typeof value !== "object") return celValue(value, this.fields.get(key));
    this.converted ??= new Map();
    if (!this.converted.has(key)) {
      this.converted.set(key, celValue(value, this.fields.get(key)));
    }
    return this.converted.get(key);
  }
}
