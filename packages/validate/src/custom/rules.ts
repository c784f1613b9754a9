import type { Rule, Schema } from "@kindsmith/runtime/v1";
import type { RuleEngine } from "../engines.js";
import type { Field } from "../field.js";

/**
 * Evaluates a value's CEL rules.
 *
 * @param start how many problems the report had before this value was read
 */
export function checkRules(
  field: Field,
  schema: Schema,
  rules: Rule[],
  engine: RuleEngine | undefined,
  start: number,
): void {
  const within = field.report.problems.slice(start);
  // Rules take for granted that fields have their types and that the required ones are there.
  const blocked = within.some(
    ({ code, steps }) =>
      code === "wrong-type" || (code === "required" && steps[field.depth] !== "metadata"),
  );
  if (blocked) {
    if (!within.some(({ message }) => message === BLOCKED)) field.warn(BLOCKED, "not-checked");
    return;
  }
  for (const rule of rules) {
    const result = engine?.evaluate(rule, field.value, schema) ?? NO_ENGINE;
    if (result.outcome === "failed") fieldAt(field, rule.fieldPath).fail(result.message);
    else if (result.outcome === "not-checked") {
      field.warn(`not checked: ${rule.rule.trim()} (${result.reason})`, "not-checked");
    }
  }
}

const BLOCKED = "not checked: the CEL rules here and further up, until the errors within are fixed";
const NO_ENGINE = {
  outcome: "not-checked",
  reason: "no CEL engine; use the /validate of the kind's package",
} as const;

/** Follows a path from a CRD, as in `.limits['cpu']`. */
export function fieldAt(field: Field, path = ""): Field {
  let found = field;
  for (const [, plain, quoted = ""] of path.matchAll(/\.([^.[]+)|\['((?:\\.|[^'\\])*)'\]/g)) {
    found = found.get(plain ?? quoted.replace(/\\(.)/g, "$1"));
  }
  return found;
}
