/**
 * CEL's syntax, for kindsmith's diff. Nothing here is promised to users. It is apart from
 * `internal`, which every command loads.
 *
 * @packageDocumentation
 * @internal
 */

export { type Call, CompileError, type Expression, type Macro, partsOf } from "./cel/expression.js";
export { celNamesOf } from "./cel/field-names.js";
export { parse } from "./cel/parse.js";
export { nanosOf } from "./cel/time.js";
export { tokensOf } from "./cel/tokens.js";
