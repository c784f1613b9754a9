// Most of a large CRD only names fields, their types and their bounds. These tests know such parts
// without the full checks, and say no whenever they are in doubt.
import { stringifyJson } from "@kindsmith/runtime/v1";
import { patternFault } from "../cel/check/constants.js";
import { isObject } from "../field.js";
import { hasType } from "../structure.js";
import { INT_OR_STRING, LIST_TYPE, MAP_TYPE } from "./keywords.js";

type RawSchema = Record<string, unknown>;

const SCALARS = new Set<unknown>(["string", "integer", "number", "boolean"]);

/** Whether a schema says so little that its structure cannot be wrong. Those within it may be. */
export function isPlain(schema: RawSchema): boolean {
  if (!hasPlainType(schema)) return false;
  for (const key in schema) if (!isPlainKey(schema, key)) return false;
  return true;
}

function hasPlainType(schema: RawSchema): boolean {
  const { type } = schema;
  if (type === undefined) return schema[INT_OR_STRING] === true;
  return type === "array" ? isObject(schema.items) : type === "object" || SCALARS.has(type);
}

function isPlainKey(schema: RawSchema, key: string): boolean {
  const value = schema[key];
  switch (key) {
    case "type":
    case "description":
    case "format":
      return typeof value === "string";
    case "properties":
    case "items":
      return isObject(value);
    case "additionalProperties":
      return isObject(value) && !schema.properties;
    case "required": {
      const { properties } = schema;
      return (
        Array.isArray(value) &&
        isObject(properties) &&
        value.every((name) => typeof name === "string" && Object.hasOwn(properties, name))
      );
    }
    case "default":
      return hasType(value, "any");
    case "minimum":
    case "maximum":
    case "minLength":
    case "maxLength":
    case "minItems":
    case "maxItems":
    case "minProperties":
    case "maxProperties":
      return Number.isInteger(value);
    case "pattern":
      return typeof value === "string" && !patternFault(value);
    case "enum":
      return (
        schema.type === "string" &&
        Array.isArray(value) &&
        value.every((each) => typeof each === "string")
      );
    case LIST_TYPE:
      return (
        schema.type === "array" &&
        (value === "atomic" || (value === "set" && isSetItem(schema.items as RawSchema)))
      );
    case MAP_TYPE:
      return schema.type === "object" && (value === "atomic" || value === "granular");
    case INT_OR_STRING:
      return value === true;
    case "anyOf":
      return stringifyJson(value) === '[{"type":"integer"},{"type":"string"}]';
    default:
      return false;
  }
}

function isSetItem(items: RawSchema): boolean {
  return SCALARS.has(items.type) && !items.nullable && items[LIST_TYPE] === undefined;
}

/** Whether the default is a string or a boolean, in a schema that asks for nothing but that. */
export function hasPlainDefault(schema: RawSchema): boolean {
  const { type } = schema;
  if ((type !== "string" && type !== "boolean") || !hasType(schema.default, type)) return false;
  for (const key in schema) {
    if (key !== "type" && key !== "default" && key !== "description") return false;
  }
  return true;
}
