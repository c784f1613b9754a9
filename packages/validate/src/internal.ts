/**
 * What kindsmith's other packages share with the validator. Nothing here is promised to users.
 *
 * @packageDocumentation
 * @internal
 */

export type { RuleEngine } from "./engines.js";
export * from "./server/tables.js";
