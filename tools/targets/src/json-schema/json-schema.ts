import type { Json } from "../kit/index.js";

/**
 * The part of draft 7 that is written. It has no `format` and no extension, as strict validators
 * refuse those that they do not know. Undefined members are left out of the files.
 */
export interface JsonSchema {
  $schema?: string;
  $comment?: string;
  $ref?: string;
  definitions?: Record<string, JsonSchema>;
  title?: string;
  description?: string;
  deprecated?: true;
  default?: Json;
  type?: string | string[];
  enum?: Json[];
  const?: Json;
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number | bigint;
  maximum?: number | bigint;
  exclusiveMinimum?: number | bigint;
  exclusiveMaximum?: number | bigint;
  multipleOf?: number | bigint;
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: true;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | false;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  not?: JsonSchema;
  if?: JsonSchema;
  then?: JsonSchema;
  else?: JsonSchema;
}

/** One schema that holds where all of the given ones do. */
export function allOf(schemas: JsonSchema[]): JsonSchema {
  const result: JsonSchema = {};
  const rest: JsonSchema[] = [];
  for (const schema of schemas) {
    const members = Object.entries(schema).filter(([, value]) => value !== undefined);
    if (members.some(([key]) => key in result)) rest.push(schema);
    else Object.assign(result, Object.fromEntries(members));
  }
  return rest.length > 0 ? { ...result, allOf: [...(result.allOf ?? []), ...rest] } : result;
}

export function isEmpty(schema: JsonSchema): boolean {
  return Object.values(schema).every((value) => value === undefined);
}

export function implies(condition: JsonSchema, consequence: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword, and never a function
  return { if: condition, then: consequence };
}
