/**
 * The engine with the rules that built-in kinds gained in Kubernetes 1.35 and later.
 *
 * @module
 */
import { type Schema, stringifyJson, typeInfo } from "@kindsmith/runtime/v1";
import { apply } from "./built-in/rule.js";
import type { NewerEngine } from "./engines.js";
import { Field } from "./field.js";
import { declaredFor } from "./newer/declared.js";
import { UNDECLARED } from "./newer/undeclared.js";
import type { Problem } from "./problem.js";
import { Report } from "./report.js";

function visit(field: Field, { model, items }: Schema): void {
  if (items) for (const member of field.members()) visit(member, items);
  if (!model) return;
  const { name, fields, kind } = typeInfo(model);
  const { minor } = field.report;
  const { rules, opaque } = declaredFor(model, minor);
  apply(field, rules);
  const undeclared = UNDECLARED[name];
  if (undeclared && minor >= undeclared.since) apply(field, undeclared.rule);
  for (const key of field.keys) {
    const schema = fields.get(key);
    const isUnjudged = key === "metadata" || (kind && key === "status") || opaque.includes(key);
    if (schema && !isUnjudged) visit(field.get(key), schema);
  }
}

/** A problem and the value that has it, wherever in its list that value stands. */
function identityOf({ steps, message }: Problem, object: unknown): string {
  const value = steps.reduce((owner, step) => Object(owner)[step], object);
  return stringifyJson([steps.filter((step) => typeof step === "string"), message, value]);
}

export const newer: NewerEngine = {
  check(model, object, { minor, old, problems }) {
    if (minor < 35) return [];
    const problemsOf = (value: unknown) => {
      const root = new Field(value, new Report(minor));
      visit(root, { type: "object", model });
      return root.report.problems;
    };
    // Many of these rules repeat older ones, whose words are more exact.
    const refused = problems.filter(({ severity }) => severity === "error");
    const isKnown = ({ steps }: Problem) =>
      refused.some((known) => steps.every((step, at) => known.steps[at] === step));
    // The server lets a stored value stay.
    const stored = new Set(old ? problemsOf(old).map((each) => identityOf(each, old)) : []);
    return problemsOf(object).filter(
      (problem) => !isKnown(problem) && !stored.has(identityOf(problem, object)),
    );
  },
};
