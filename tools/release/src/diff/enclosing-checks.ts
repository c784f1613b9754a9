// A new default, or a format that gives a value another type in CEL, changes what the checks
// around that value see. They may then refuse an object, though they read as they did.
import type { Branch, Checks, Rule } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import { celNamesOf, type Expression, partsOf } from "@kindsmith/validate/internal-cel";
import { meaningOf } from "./cel-rules.js";
import { type Finding, WRITERS } from "./change.js";
import { stepsOf } from "./examples/places.js";
import { parsedRule } from "./parsed-rule.js";
import { isAlwaysMet, type Side } from "./proof/prove.js";

/** A value in both APIs. */
export type Sides = readonly [old: Side, next: Side];

/** What has happened to a value: it is a new field with a default, has a new default, or a new type. */
export type Shift = "field" | "default" | "type";

/** A check sees a value by its name, which a proof can follow, or as a part of what holds it. */
type Sight = "name" | "whole";

/**
 * The finding, or one that breaks writers if a check sees the value and is not proved to hold.
 *
 * @param holders one for each step of the path, from the root on, and then the value if it has rules
 */
export function judgeByChecks(finding: Finding, shift: Shift, path: string, holders: Sides[]) {
  if (finding.breaks.includes("writers")) return finding;
  const steps = stepsOf(path).map((step, at) =>
    holders[at]?.[1].shape.type === "ref" ? String(step) : EACH,
  );
  const mayFail = holders.some((sides, at) => {
    const way = { steps: steps.slice(at), holders: holders.slice(at) };
    return ruleMayFail(sides, way, shift) || (shift !== "type" && conditionMayFail(sides, way));
  });
  if (!mayFail) return finding;
  const reason =
    shift === "type"
      ? "A validation rule now reads it as another type, and may fail."
      : "A check on what holds it sees the default, and may fail.";
  return { ...finding, breaks: [...WRITERS, ...finding.breaks], reason };
}

/** The step to any item of a list, or any value of a map. */
const EACH = Symbol("each");
type Steps = (string | typeof EACH)[];

/** From a holder to the value. */
interface Way {
  steps: Steps;
  holders: Sides[];
}

const typeAt = ({ api, shape }: Side) => (shape.type === "ref" ? typeOf(api, shape.id) : undefined);
const checksAt = (side: Side): Checks[] => [side.shape.checks ?? {}, typeAt(side)?.checks ?? {}];
const rulesAt = (side: Side): Rule[] => checksAt(side).flatMap(({ rules = [] }) => rules);

function conditionMayFail([old, next]: Sides, { steps }: Way): boolean {
  const type = typeAt(next);
  const most = type && !type.open ? type.fields.length : Infinity;
  const demands = checksAt(next).flatMap(({ allOf, anyOf, oneOf, not, maxProperties = most }) => [
    ...[{ allOf }, { anyOf }, { oneOf }, { not }],
    ...(maxProperties < most ? [{ maxProperties }] : []),
  ]);
  return [...demands, { enum: next.shape.enum }].some((demand) => {
    const sights = sightsOfBranch(demand, steps);
    return sights.includes("whole") || (sights.length > 0 && !isAlwaysMet(demand, old, next));
  });
}

function sightsOfBranch(branch: Branch | undefined, steps: Steps): Sight[] {
  const [step, ...rest] = steps;
  if (!branch) return [];
  if (step === undefined) return ["name"];
  const { allOf = [], anyOf = [], oneOf = [], not, required = [], properties = {} } = branch;
  const counts = (branch.minProperties ?? branch.maxProperties) !== undefined;
  const isLast = rest.length === 0;
  if (branch.enum || (isLast && counts) || sightsOfBranch(branch.items, rest).length > 0) {
    return ["whole"];
  }
  if (step !== EACH && isLast && required.includes(step)) {
    return ["name", ...sightsOfBranch({ ...branch, required: [] }, steps)];
  }
  const members = Object.entries(properties).filter(([name]) => step === EACH || name === step);
  return [
    ...[...allOf, ...anyOf, ...oneOf, not].flatMap((each) => sightsOfBranch(each, steps)),
    ...members.flatMap(([, inner]) => sightsOfBranch(inner, rest)),
  ];
}

function ruleMayFail([old, next]: Sides, way: Way, shift: Shift): boolean {
  return rulesAt(next).some((rule) => {
    const root = parsedRule(rule)?.root;
    const sights = root ? sightsOfRule(root, way, shift) : new Set(["whole"]);
    if (sights.size === 0) return false;
    // A new rule that names a new field has its own finding, whose proof knows the default.
    const isKept = rulesAt(old).some((each) => meaningOf(each) === meaningOf(rule));
    return isKept || shift !== "field" || sights.has("whole");
  });
}

/** How many steps of the way an expression has gone. Undefined if it has left the way. */
type Depth = number | undefined;

function sightsOfRule(root: Expression, { steps, holders }: Way, shift: Shift): Set<Sight> {
  const sights = new Set<Sight>();
  const typeOfHolder = (depth: Depth) => holders[depth ?? -1]?.[1].shape.type ?? "";
  const isCollection = (depth: Depth) => /^(array|map)$/.test(typeOfHolder(depth));
  const use = (depth: Depth): undefined => {
    if (depth !== undefined) sights.add(depth === steps.length ? "name" : "whole");
  };
  const member = (depth: Depth, written: string): Depth => {
    if (depth === undefined || depth === steps.length) return use(depth);
    const step = steps[depth];
    return typeof step !== "string" || celNamesOf(step).includes(written) ? depth + 1 : undefined;
  };
  const follow = (node: Expression, scope: Map<string, Depth>): Depth => {
    if (node.form === "name") return scope.get(node.name);
    if (node.form === "select") return member(follow(node.target, scope), node.field);
    if (node.form === "has") {
      const depth = member(follow(node.target, scope), node.field);
      return depth === steps.length && shift !== "type" ? use(depth) : undefined;
    }
    if (node.form === "index") {
      use(follow(node.index, scope));
      const depth = follow(node.target, scope);
      return isCollection(depth) ? member(depth, "") : use(depth);
    }
    if (node.form === "macro") {
      const range = follow(node.range, scope);
      const item = isCollection(range) ? member(range, "") : use(range);
      const inner = new Map(scope);
      for (const name of node.variables) inner.set(name, undefined);
      const isKey = typeOfHolder(range) === "map" && node.variables.length === 1;
      if (!isKey) inner.set(node.variables.at(-1) as string, item);
      for (const part of partsOf(node)) if (part !== node.range) use(follow(part, inner));
      return node.name === "filter" && !isKey ? range : undefined;
    }
    const depths = partsOf(node).map((part) => follow(part, scope));
    const [first, second] = depths;
    const name = node.form === "call" ? node.name : "";
    if (name === "value") return first;
    if (name === "hasValue" && (first !== steps.length || shift === "type")) return undefined;
    if (name === "size" && isCollection(first)) return undefined;
    if (name === "in" && typeOfHolder(second) === "map") return use(first);
    // Both sides get the same new field, so they are equal if they were.
    const isAlike = shift === "field" && first === second && first !== steps.length;
    if (!isAlike || (name !== "==" && name !== "!=")) depths.forEach(use);
    return undefined;
  };
  use(follow(root, new Map(Object.entries({ self: 0, oldSelf: 0 }))));
  return sights;
}
