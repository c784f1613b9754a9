import type { Rule } from "@kindsmith/core/model/api";
import { CompileError, type Expression, parse, tokensOf } from "@kindsmith/validate/internal-cel";

export interface ParsedRule {
  root: Expression;
  /** A rule with `oldSelf` runs only in an `update`, unless that is `optional`. */
  moment: "always" | "update" | "optional";
  /** Its names and literals. */
  words: Set<string>;
}

const parsed = new WeakMap<Rule, ParsedRule | undefined>();

/** Undefined for a rule that is not CEL. */
export function parsedRule(rule: Rule): ParsedRule | undefined {
  if (!parsed.has(rule)) parsed.set(rule, read(rule));
  return parsed.get(rule);
}

function read({ rule, optionalOldSelf }: Rule): ParsedRule | undefined {
  try {
    const root = parse(rule);
    const tokens = tokensOf(rule);
    const words = new Set(tokens.filter(({ kind }) => kind !== "symbol").map(({ text }) => text));
    const transition = optionalOldSelf ? "optional" : "update";
    return { root, words, moment: words.has("oldSelf") ? transition : "always" };
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}
