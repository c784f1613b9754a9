import type { ScalarShape } from "../kit/index.js";
import type { JsonSchema } from "./json-schema.js";

/** The schema of a value when it has one JSON type. */
export type Form = JsonSchema & { type: string };

const DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const CLOCK = "[0-9]{1,2}:[0-9]{2}:[0-9]{2}";
const OFFSET = "[+-][0-9]{2}:[0-9]{2}";

const TIME = `^${DATE}T${CLOCK}([.,][0-9]+)?(Z|${OFFSET})$`;
const MICRO_TIME = `^${DATE}T${CLOCK}[.,][0-9]{6}(Z|${OFFSET})$`;
/** Custom resources go through another parser, which takes much that RFC 3339 does not. */
const CUSTOM_TIME = `^${DATE}[Tt]${CLOCK}([^Tt\\n][0-9]+)?([Zz]|${OFFSET})([Tt]|$)`;
const QUANTITY = "^ *[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]*)?([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)? *$";
/** Go skips line breaks in base64. Padding is not counted: that overflows backtracking engines. */
const BASE64 = "^[A-Za-z0-9+/\\r\\n]*(=[\\r\\n]*){0,2}$";

const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

/** A schema for each JSON type that a scalar can have, with what the server's decoder demands. */
export function scalarForms(shape: ScalarShape, custom: boolean): Form[] {
  switch (shape.type) {
    case "any":
      return [];
    case "time":
      return [{ type: "string", pattern: custom ? CUSTOM_TIME : TIME }];
    case "micro-time":
      return [{ type: "string", pattern: MICRO_TIME }];
    case "quantity":
      return [{ type: "string", pattern: QUANTITY, minLength: 1 }, { type: "number" }];
    case "int-or-string":
      return [{ type: "string" }, { type: "integer", ...(custom ? {} : INT32) }];
    case "integer":
      return [{ type: "integer", ...(shape.format === "int32" ? INT32 : {}) }];
    case "string":
      return [{ type: "string", pattern: shape.format === "byte" ? BASE64 : undefined }];
    default:
      return [{ type: shape.type }];
  }
}
