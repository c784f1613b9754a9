// The vocabulary in which generated code describes fields. Short, because bundles repeat it.

import type { ModelClass, Schema } from "./schema.js";
import { toSchema } from "./type-info.js";
import type { Json } from "./vocabulary.js";

type Type = Schema | ModelClass;

export const string: Schema = { type: "string" };
export const boolean: Schema = { type: "boolean" };
export const integer: Schema = { type: "integer" };
export const int32: Schema = { type: "integer", format: "int32" };
export const int64: Schema = { type: "integer", format: "int64" };
export const number: Schema = { type: "number" };
export const time: Schema = { type: "time" };
export const microTime: Schema = { type: "micro-time" };
export const quantity: Schema = { type: "quantity" };
export const intOrString: Schema = { type: "int-or-string" };
export const any: Schema = { type: "any" };

export const array = (items: Type): Schema => ({ type: "array", items: toSchema(items) });
export const map = (values: Type): Schema => ({ type: "map", items: toSchema(values) });
export const strings = (...values: Json[]): Schema => ({ type: "string", enum: values });
export const refine = (type: Type, more: Partial<Schema>): Schema => ({
  ...toSchema(type),
  ...more,
});
export const required = (type: Type): Schema => refine(type, { required: true });
