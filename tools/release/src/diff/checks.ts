import type { Branch, Checks } from "@kindsmith/core/model/api";
import { canonical, same, without } from "./canonical.js";
import { compareRules, meaningOf } from "./cel-rules.js";
import { type Finding, NO_ONE, WRITERS } from "./change.js";
import { combinationText } from "./condition-text.js";
import { unclassified } from "./unclassified.js";
import { code, wasAndNow } from "./wording.js";

export const STILL_VALID = "Every object that was valid still is.";

/** Each bound with the direction in which it tightens, and the value that no bound amounts to. */
const BOUNDS = [
  { key: "minimum", sign: 1, none: -Infinity, exclusive: "exclusiveMinimum" },
  { key: "maximum", sign: -1, none: Infinity, exclusive: "exclusiveMaximum" },
  { key: "minLength", sign: 1, none: 0 },
  { key: "maxLength", sign: -1, none: Infinity },
  { key: "minItems", sign: 1, none: 0 },
  { key: "maxItems", sign: -1, none: Infinity },
  { key: "minProperties", sign: 1, none: 0 },
  { key: "maxProperties", sign: -1, none: Infinity },
] as const;

const COMBINATIONS = ["allOf", "anyOf", "oneOf", "not"] as const;

const COVERED = [
  ...BOUNDS.map((bound) => bound.key),
  ...COMBINATIONS,
  ...["exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems", "pattern", "rules"],
];

export function compareChecks(old: Checks = {}, next: Checks = {}): Finding[] {
  if (same(old, next)) return [];
  return [
    ...BOUNDS.flatMap((bound) => compareBound(bound, old, next)),
    ...compareMultiples(old.multipleOf, next.multipleOf),
    ...(old.uniqueItems === next.uniqueItems
      ? []
      : [boundFinding("uniqueItems", !!next.uniqueItems, old.uniqueItems, next.uniqueItems)]),
    ...comparePatterns(old.pattern, next.pattern),
    ...compareRules(old.rules, next.rules),
    ...COMBINATIONS.flatMap((key) => compareCombination(key, old, next)),
    ...unclassified(old, next, COVERED),
  ];
}

function compareBound(bound: (typeof BOUNDS)[number], old: Checks, next: Checks): Finding[] {
  const read = (checks: Checks) => {
    const value = checks[bound.key];
    const exclusive = value !== undefined && "exclusive" in bound && !!checks[bound.exclusive];
    return {
      // The server keeps a bound as a float, and so does a snapshot.
      limit: Number(value ?? bound.none),
      exclusive,
      text: exclusive ? `${value} (exclusive)` : value,
    };
  };
  const [a, b] = [read(old), read(next)];
  if (a.limit === b.limit && a.exclusive === b.exclusive) return [];
  const tighter = a.limit === b.limit ? b.exclusive : (b.limit - a.limit) * bound.sign > 0;
  const demand: Branch = { [bound.key]: next[bound.key] };
  if ("exclusive" in bound) demand[bound.exclusive] = b.exclusive;
  return [{ ...boundFinding(bound.key, tighter, a.text, b.text), demand }];
}

function compareMultiples(old: Checks["multipleOf"], next: Checks["multipleOf"]): Finding[] {
  if (Object.is(Number(old), Number(next))) return [];
  const looser = next === undefined || isMultiple(Number(old), Number(next));
  return [{ ...boundFinding("multipleOf", !looser, old, next), demand: { multipleOf: next } }];
}

/** The quotient is rounded, as 0.3 / 0.1 is not quite 3. */
function isMultiple(value: number, factor: number): boolean {
  return Number.isInteger(Number((value / factor).toPrecision(15)));
}

type Limit = number | bigint | string | boolean | undefined;

function boundFinding(key: string, tighter: boolean, before: Limit, after: Limit): Finding {
  let message = `${code(key)} changed from ${before} to ${after}.`;
  if (before === undefined) message = `New limit: ${code(key)} is ${after}.`;
  if (after === undefined) message = `Limit dropped: ${code(key)} was ${before}.`;
  return {
    change: tighter ? "bound-tightened" : "bound-loosened",
    breaks: tighter ? WRITERS : NO_ONE,
    message,
    reason: tighter ? "A value beyond the limit is refused." : STILL_VALID,
    before,
    after,
  };
}

function comparePatterns(before?: string, after?: string): Finding[] {
  if (before === after) return [];
  if (after === undefined) {
    const message = `Need no longer match ${code(before as string)}.`;
    return [{ change: "pattern-removed", breaks: NO_ONE, message, reason: STILL_VALID, before }];
  }
  return [
    {
      change: before === undefined ? "pattern-added" : "pattern-changed",
      breaks: WRITERS,
      message: before ? "Pattern changed." : `Must now match ${code(after)}.`,
      details: before ? wasAndNow(before, after) : undefined,
      reason: "A value that does not match is refused.",
      demand: { pattern: after },
      before,
      after,
    },
  ];
}

function compareCombination(
  key: (typeof COMBINATIONS)[number],
  old: Checks,
  next: Checks,
): Finding[] {
  const [before, after] = [[old[key] ?? []].flat(), [next[key] ?? []].flat()];
  if (branchesKey(before) === branchesKey(after)) return [];
  const [added, removed] = [without(after, before, branchKey), without(before, after, branchKey)];
  const looser =
    after.length === 0 ||
    (key === "allOf" && added.length === 0) ||
    (key === "anyOf" && before.length > 0 && removed.length === 0);
  const [was, is] = [before, after].map((branches) => combinationText(key, branches));
  return [
    {
      change: looser ? "condition-loosened" : "condition-tightened",
      breaks: looser ? NO_ONE : WRITERS,
      message: after.length > 0 ? `Must now have ${is}.` : `Need no longer have ${was}.`,
      details: before.length > 0 && after.length > 0 ? [`It had to have ${was}.`] : undefined,
      reason: looser ? STILL_VALID : "Any other value is refused.",
      demand: { [key]: next[key] },
      before: old[key] as Finding["before"],
      after: next[key] as Finding["after"],
    },
  ];
}

function branchesKey(branches: Branch[] = []): string {
  return branches.map(branchKey).sort().join();
}

/** Equal for conditions that differ only in order. */
function branchKey(branch: Branch): string {
  const { allOf, anyOf, oneOf, not, items, properties = {}, rules, ...rest } = branch;
  return `(${[
    canonical({ ...rest, enum: rest.enum?.map(canonical).sort() }),
    ...[allOf, anyOf, oneOf, not && [not], items && [items]].map(branchesKey),
    Object.entries(properties)
      .map(([name, child]) => JSON.stringify(name) + branchKey(child))
      .sort(),
    rules?.map(meaningOf).sort(),
  ].join(";")})`;
}
