import type { Rule, Schema } from "@kindsmith/runtime/v1";

/** Matches RE2 patterns. `@kindsmith/validate/re2` exports the one to use. */
export interface PatternEngine {
  /** Whether the pattern matches somewhere in the text. Throws when it is not valid RE2. */
  test(pattern: string, text: string): boolean;
  /** Every match, from left to right. */
  findAll(pattern: string, text: string): string[];
}

export type RuleResult =
  | { outcome: "passed" }
  | { outcome: "failed"; message: string }
  | { outcome: "not-checked"; reason: string };

/** Evaluates `x-kubernetes-validations`. `@kindsmith/validate/cel` exports the one to use. */
export interface RuleEngine {
  /** Judges a value that is being created. The value has its defaults, and fits its schema. */
  evaluate(rule: Rule, value: unknown, schema: Schema): RuleResult;
}

/** The engines that custom resources may need. What needs a missing one is `not-checked`. */
export interface Engines {
  cel?: RuleEngine;
  re2?: PatternEngine;
}
