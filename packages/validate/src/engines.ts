import type { Rule, Schema } from "@kindsmith/runtime/v1";
import type { Problem } from "./problem.js";

/** Matches RE2 patterns. `@kindsmith/validate/re2` exports the one to use. */
export interface PatternEngine {
  /** Whether the pattern matches somewhere in the text. Throws when it is not valid RE2. */
  test(pattern: string, text: string): boolean;
  /** Every match, from left to right. */
  findAll(pattern: string, text: string): string[];
}

export type RuleResult =
  | { outcome: "passed" }
  | {
      outcome: "failed";
      message: string;
      /** The server overlooks this failure in an update that leaves the value alone. */
      mayStay?: boolean;
      /** The rule went over a cost limit, after which the server runs no more of them. */
      final?: boolean;
    }
  | { outcome: "not-checked"; reason: string };

/** What a rule knows beyond its value. */
export interface RuleContext {
  /** In an update, the value's counterpart in the stored object, if it has one. */
  old?: unknown;
  /** What this object's rules have cost so far, in the server's units. The engine adds to it. */
  spent: number;
  /** The value that was judged last, with the engine's form of it. The engine sets it. */
  last?: { json: unknown; schema: Schema; self: unknown };
}

/** Evaluates `x-kubernetes-validations`. `@kindsmith/validate/cel` exports the one to use. */
export interface RuleEngine {
  /** Judges a value that has its defaults, and fits its schema. */
  evaluate(rule: Rule, value: unknown, schema: Schema, context?: RuleContext): RuleResult;
}

/**
 * Checks the built-in kinds that hold schemas or CEL of their own: CRDs, admission policies, webhook
 * configurations and device selectors. `@kindsmith/validate/crd` exports the one to use.
 */
export interface DefinitionEngine {
  /**
   * Gives no problem for any other kind.
   *
   * @param options.minor the server's, as in 34 for 1.34. By default the newest.
   * @param options.old in an update, the stored object
   */
  check(kind: string, object: unknown, options?: { minor?: number; old?: unknown }): Problem[];
}

/** The engines that a validator may have. A rule or a pattern without its own is `not-checked`. */
export interface Engines {
  cel?: RuleEngine;
  re2?: PatternEngine;
  /** Without it, the schemas and the CEL within built-in kinds are only decoded. */
  crd?: DefinitionEngine;
}
