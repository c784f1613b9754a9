/**
 * The engine for CRDs' patterns, which are in Go's RE2 syntax.
 *
 * @module
 */
import { RE2JS } from "re2js";
import type { PatternEngine } from "./engines.js";

/** A CEL rule may take its pattern from the object, so the cache needs a bound. */
const MAX_CACHED = 2000;
const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  let expression = compiled.get(pattern);
  if (!expression) {
    if (compiled.size >= MAX_CACHED) compiled.clear();
    expression = RE2JS.compile(pattern);
    compiled.set(pattern, expression);
  }
  return expression;
}

export const re2: PatternEngine = {
  test: (pattern, text) => compile(pattern).test(text),
  findAll(pattern, text) {
    const matcher = compile(pattern).matcher(text);
    const found: string[] = [];
    for (let end = -1; matcher.find(); end = matcher.end()) {
      // Go skips an empty match that touches the one before it.
      if (matcher.end() !== end) found.push(matcher.group() ?? "");
    }
    return found;
  },
};
