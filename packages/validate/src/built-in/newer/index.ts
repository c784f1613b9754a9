// Applies the rules that built-in kinds gained in Kubernetes 1.35 and later.
import { type ModelClass, type Schema, stringifyJson, typeInfo } from "@kindsmith/runtime/v1";
import { Field } from "../../field.js";
import type { Problem } from "../../problem.js";
import { Report } from "../../report.js";
import { apply, type Rule } from "../rule.js";
import { declaredFor } from "./declared.js";
import { UNDECLARED } from "./undeclared.js";

const holdsObjects = ({ model, items }: Schema): boolean =>
  Boolean(model) || (items !== undefined && holdsObjects(items));

/** What one minor checks in the objects of a class. */
interface Plan {
  rules: Rule[];
  /** The fields whose objects are judged too. */
  inner: Map<string, Schema>;
}

/** By minor, and then by class. */
const plans: WeakMap<ModelClass, Plan>[] = [];

function planOf(model: ModelClass, minor: number): Plan {
  const { name, fields, kind } = typeInfo(model);
  const { rules, opaque } = declaredFor(model, minor);
  const undeclared = UNDECLARED[name];
  if (undeclared && minor >= undeclared.since) rules.push(undeclared.rule);
  const unjudged = ["metadata", kind && "status", ...opaque];
  const inner = [...fields].filter(
    ([key, schema]) => holdsObjects(schema) && !unjudged.includes(key),
  );
  return { rules, inner: new Map(inner) };
}

function visit(field: Field, { model, items }: Schema): void {
  if (items) for (const member of field.members()) visit(member, items);
  if (!model) return;
  const { minor } = field.report;
  plans[minor] ??= new WeakMap();
  let plan = plans[minor].get(model);
  if (!plan) {
    plan = planOf(model, minor);
    plans[minor].set(model, plan);
  }
  apply(field, plan.rules);
  if (plan.inner.size === 0) return;
  for (const key of field.keys) {
    const schema = plan.inner.get(key);
    if (schema) visit(field.get(key), schema);
  }
}

/** A problem and the value that has it, wherever in its list that value stands. */
function identityOf({ steps, message }: Problem, object: unknown): string {
  const value = steps.reduce((owner, step) => Object(owner)[step], object);
  return stringifyJson([steps.filter((step) => typeof step === "string"), message, value]);
}

/**
 * What the later rules find in a decoded object.
 *
 * @param context.minor the server's, as in 37 for 1.37
 * @param context.old in an update, the stored object, decoded
 * @param context.problems those found so far, which are not repeated
 */
export function newerProblems(
  model: ModelClass,
  object: unknown,
  { minor, old, problems }: { minor: number; old?: unknown; problems: readonly Problem[] },
): Problem[] {
  if (minor < 35) return [];
  const problemsOf = (value: unknown) => {
    const report = new Report(minor);
    visit(new Field(value, report), { type: "object", model });
    return report.problems;
  };
  const found = problemsOf(object);
  if (found.length === 0) return found;
  // Many of these rules repeat older ones, whose words are more exact.
  const refused = problems.filter(({ severity }) => severity === "error");
  const isKnown = ({ steps }: Problem) =>
    refused.some((known) => steps.every((step, at) => known.steps[at] === step));
  // The server lets a stored value stay.
  const stored = new Set(old ? problemsOf(old).map((each) => identityOf(each, old)) : []);
  return found.filter((problem) => !isKnown(problem) && !stored.has(identityOf(problem, object)));
}
