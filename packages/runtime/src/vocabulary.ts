// The words in which both the generator's model and a generated class describe a value.

/** A JSON value. An integer past 2^53 is a `bigint`. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

/** One `x-kubernetes-validations` entry. */
export interface Rule {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/** The keywords that limit a number, and so may hold an integer past 2^53. */
export const NUMBER_BOUNDS = ["minimum", "maximum", "multipleOf"] as const;
export const SIZE_BOUNDS = [
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minProperties",
  "maxProperties",
] as const;
export const FLAGS = ["exclusiveMinimum", "exclusiveMaximum", "uniqueItems"] as const;
export const COMBINATIONS = ["allOf", "anyOf", "oneOf"] as const;

type Keywords<Names extends readonly string[], Value> = Partial<Record<Names[number], Value>>;

/** Conditions on a value, under their OpenAPI names. They never change its type. */
export interface Checks
  extends Keywords<typeof NUMBER_BOUNDS, number | bigint>,
    Keywords<typeof SIZE_BOUNDS, number>,
    Keywords<typeof FLAGS, boolean> {
  /** In RE2 syntax. */
  pattern?: string;
  rules?: Rule[];
  allOf?: Branch[];
  anyOf?: Branch[];
  oneOf?: Branch[];
  not?: Branch;
}

/** One alternative of `oneOf` and its kin. */
export interface Branch extends Checks {
  type?: string;
  format?: string;
  enum?: Json[];
  required?: string[];
  properties?: Record<string, Branch>;
  items?: Branch;
}

export type ScalarType =
  | "string"
  | "integer"
  | "number"
  | "boolean"
  | "time"
  | "micro-time"
  | "quantity"
  | "int-or-string"
  | "any";

/** What a schema says of a value beyond its type. */
export interface Refinements {
  format?: string;
  enum?: Json[];
  nullable?: boolean;
  /** Set for custom resources only: the defaults in built-in specs are Go zero values. */
  default?: Json;
  checks?: Checks;
}

/** How the server tells the items of a list apart. */
export interface ListIdentity {
  listType?: "atomic" | "set" | "map";
  /** The fields that identify an item when `listType` is `map`. */
  mapKeys?: string[];
}
