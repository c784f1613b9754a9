/**
 * What kindsmith's other packages share with the validator. Nothing here is promised to users.
 *
 * @packageDocumentation
 * @internal
 */

export * from "./server/tables.js";
