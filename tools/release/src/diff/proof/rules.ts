import {
  type Call,
  celNamesOf,
  type Expression,
  type Macro,
  nanosOf,
  partsOf,
} from "@kindsmith/validate/internal-cel";
import {
  amountOf,
  FAILS,
  isEqual,
  isGreater,
  keyOf,
  matches,
  textOf,
  truthOf,
  unknown,
} from "./comparisons.js";
import { type Facts, IMPOSSIBLE } from "./facts.js";
import { isPattern, quoted } from "./patterns.js";
import { isConverted, isTerm, type Subject, type Term, type Value } from "./subject.js";

/** What an expression gives: also a list that it spells out, or an optional. */
type Result = Value | Result[] | { optional: Result | undefined };
type Scope = Record<string, Result>;
/** Undefined for a failure. */
type Outcome = boolean | undefined;

const isOptional = (result: Result) =>
  typeof result === "object" && result !== null && "optional" in result;
const isValue = (result: Result | undefined): result is Value =>
  result !== undefined && (typeof result !== "object" || result === null || isTerm(result));

/** The tests of a text, each as the pattern that does the same. */
const AS_PATTERN = new Map<string, (text: string) => string>([
  ["matches", (text) => text],
  ["contains", quoted],
  ["startsWith", (text) => `^${quoted(text)}`],
  ["endsWith", (text) => `${quoted(text)}$`],
]);

/** Runs CEL on a subject. What it does not follow may give any result, so it can prove nothing. */
export class RuleRunner {
  private readonly facts: Facts;
  /** The items that rules have picked out of each list so far, each with the name that they got. */
  private readonly selections: { source: string; key: string; test(item: Value): Outcome }[] = [];

  constructor(private readonly subject: Subject) {
    this.facts = subject.facts;
  }

  outcome(node: Expression, scope: Scope): Outcome {
    try {
      return truthOf(this.facts, this.run(node, scope));
    } catch (error) {
      if (error !== FAILS) throw error;
      return undefined;
    }
  }

  /** Whether an expression is true, for a caller that has no use for the cases in which it is not. */
  assume(node: Expression, scope: Scope): boolean {
    const isAll = node.form === "macro" && node.name === "all" && node.variables.length === 1;
    const list = isAll && node.range.form === "name" ? scope[node.range.name] : undefined;
    if (!isAll || !isTerm(list) || !isCollection(list)) return this.outcome(node, scope) === true;
    const [name = ""] = node.variables;
    this.subject.claimOfAll(list, (item) => this.assume(node.body, { ...scope, [name]: item }));
    return true;
  }

  private run(node: Expression, scope: Scope): Result {
    const result = this.evaluate(node, scope);
    // A time, a duration or bytes are not the text that the schema's conditions speak of.
    const isText = !isTerm(result) || !result.shape || !isConverted(result.shape);
    return isText ? result : unknown(this.facts, "converted", result);
  }

  private evaluate(node: Expression, scope: Scope): Result {
    const { facts } = this;
    switch (node.form) {
      case "literal":
        return isValue(node.value as Result) ? (node.value as Value) : { key: keyOf(node) };
      case "name":
        return Object.hasOwn(scope, node.name)
          ? (scope[node.name] as Result)
          : { key: keyOf(node) };
      case "logic": {
        const deciding = node.operator === "||";
        return this.fold(deciding, node.operands, (operand) => this.outcome(operand, scope));
      }
      case "choice":
        return this.run(truthOf(facts, this.run(node.test, scope)) ? node.yes : node.no, scope);
      case "has": {
        const holder = this.run(node.target, scope);
        if (!this.hasMembers(holder)) return unknown(facts, "has", holder, node.field);
        return this.field(holder, node.field) !== undefined;
      }
      case "select":
        return this.select(this.run(node.target, scope), node.field, node.optional);
      case "index":
        return this.index(this.run(node.target, scope), this.run(node.index, scope), node.optional);
      case "call":
        return this.call(node, scope);
      case "macro":
        return this.macro(node, scope);
      default:
        if (node.form === "map" || node.items.some(({ optional }) => optional)) {
          return this.unfollowed(node, scope);
        }
        return node.items.map(({ value }) => this.run(value, scope));
    }
  }

  /** As entries, since a scope with a variable named `key` would pass for a term. */
  private unfollowed(node: Expression, scope: Scope): Term {
    return unknown(this.facts, node, Object.entries(scope));
  }

  /** One deciding outcome settles the result, even if another is a failure. */
  private fold<T>(deciding: boolean, items: T[], outcomeOf: (item: T) => Outcome): boolean {
    let failed = false;
    for (const item of items) {
      const outcome = outcomeOf(item);
      if (outcome === deciding) return deciding;
      failed ||= outcome === undefined;
    }
    if (failed) throw FAILS;
    return !deciding;
  }

  private hasMembers(holder: Result): holder is Term & { hasMembers: true } {
    return isTerm(holder) && this.subject.hasMembers(holder);
  }

  private field(holder: Term, written: string): Value | undefined {
    const fields = this.subject.typesOf(holder).flatMap((type) => type?.fields ?? []);
    const escaped = written.includes("__") && fields.find(({ name }) => isCalled(name, written));
    return this.subject.member(holder, escaped ? escaped.name : written) ?? undefined;
  }

  private select(holder: Result, name: string, optional: boolean): Result {
    if (isOptional(holder)) {
      return holder.optional === undefined ? holder : this.select(holder.optional, name, true);
    }
    if (!this.hasMembers(holder)) return unknown(this.facts, "select", holder, name, optional);
    const value = this.field(holder, name);
    if (optional) return { optional: value };
    if (value === undefined) throw FAILS;
    return value;
  }

  private index(holder: Result, index: Result, optional: boolean): Result {
    const { facts } = this;
    const type = isTerm(holder) && holder.shape?.type;
    if (type === "map" && typeof index === "string") return this.select(holder, index, optional);
    if (!isTerm(holder) || type !== "array" || typeof index !== "bigint" || optional) {
      return unknown(facts, "index", holder, index, optional);
    }
    if (index < 0 || !facts.exceeds(facts.sizeOf(holder.key), 1, Number(index))) throw FAILS;
    return this.subject.item(holder, String(index));
  }

  private call(node: Call, scope: Scope): Result {
    const {
      name,
      args: [first, ...rest],
    } = node;
    if (!first) return unknown(this.facts, node);
    const a = this.run(first, scope);
    if (name === "orValue" || name === "or") {
      // These do not run their argument unless they need it.
      if (!isOptional(a) || !rest[0]) return this.unfollowed(node, scope);
      if (a.optional === undefined) return this.run(rest[0], scope);
      return name === "or" ? a : a.optional;
    }
    const others = rest.map((argument) => this.run(argument, scope));
    const [b, c] = others;
    let result: Result | undefined;
    if (b === undefined) result = this.unary(name, a);
    else if (c === undefined && isValue(a)) result = this.binary(name, a, b);
    return result ?? unknown(this.facts, name, a, others);
  }

  private unary(name: string, a: Result): Result | undefined {
    const { facts } = this;
    if (name === "!") return !truthOf(facts, a);
    if (name === "hasValue" && isOptional(a)) return a.optional !== undefined;
    if (name === "duration" && typeof a === "string") {
      const nanos = nanosOf(a);
      if (nanos === undefined || nanos % 1_000_000n !== 0n) return undefined;
      return amountOf(facts, Number(nanos / 1_000_000n), "duration");
    }
    if (name !== "size") return undefined;
    if (typeof a === "string" || Array.isArray(a)) return BigInt([...a].length);
    if (!isTerm(a) || !(isCollection(a) || textOf(facts, a))) return undefined;
    return { ...facts.sizeOf(a.key), sort: "number" };
  }

  private binary(name: string, a: Value, b: Result): Result | undefined {
    const { facts } = this;
    if (name === "in" && Array.isArray(b) && b.every(isValue)) {
      return b.some((item) => isEqual(facts, a, item));
    }
    if (!isValue(b)) return undefined;
    if (name === "==" || name === "!=") return this.isEqual(a, b) === (name === "==");
    if (name === ">" || name === "<=") return isGreater(facts, a, b) === (name === ">");
    if (name === "<" || name === ">=") return isGreater(facts, b, a) === (name === "<");
    if (name === "+") return this.sum(a, b);
    if (name === "in" && typeof a === "string" && this.hasMembers(b) && isCollection(b)) {
      return this.subject.member(b, a) !== undefined;
    }
    const pattern = typeof b === "string" ? AS_PATTERN.get(name)?.(b) : undefined;
    if (pattern === undefined || !isPattern(pattern)) return undefined;
    const text = textOf(facts, a);
    return text === undefined ? undefined : matches(facts, text, pattern);
  }

  /** Equal objects agree in each field that the proof has looked at. */
  private isEqual(a: Value, b: Value): boolean {
    const { facts, subject } = this;
    if (!isEqual(facts, a, b)) return false;
    if (!isTerm(a) || !isTerm(b) || a.shape?.type !== "ref" || a.shape !== b.shape) return true;
    for (const name of new Set([a, b].flatMap((each) => subject.fieldsSeenOf(each)))) {
      const [x, y] = [a, b].map((each) => subject.member(each, name) ?? null) as [Value, Value];
      if (x === null || y === null ? x !== y : !this.isEqual(x, y)) throw IMPOSSIBLE;
    }
    return true;
  }

  /** Only of integers that are too small to overflow. */
  private sum(a: Value, b: Value): Term | undefined {
    const { facts } = this;
    const [left, right] = [amountOf(facts, a), amountOf(facts, b)];
    if (!left?.whole || !right?.whole) return undefined;
    const [most, negatedLeast] = ([1, -1] as const).map(
      (sign) => facts.most(left, sign) + facts.most(right, sign),
    ) as [number, number];
    if (!Number.isSafeInteger(most) || !Number.isSafeInteger(negatedLeast)) return undefined;
    const sum: Term = { key: `(${left.key} + ${right.key})`, sort: "number", whole: true };
    facts.limit(sum, 1, most);
    facts.limit(sum, -1, negatedLeast);
    return sum;
  }

  private macro(node: Macro, scope: Scope): Result {
    const { name, variables, body } = node;
    const list = this.run(node.range, scope);
    const isFollowed = variables.length === 1 && /^(all|exists|exists_one|filter)$/.test(name);
    if (!isFollowed || !(Array.isArray(list) || (isTerm(list) && isCollection(list)))) {
      return this.unfollowed(node, scope);
    }
    const test = (item: Result) => this.outcome(body, { ...scope, [variables[0] as string]: item });
    const some = (outcome: Outcome) =>
      Array.isArray(list)
        ? list.some((item) => test(item) === outcome)
        : this.subject.some(list, (item) => test(item) === outcome);
    if (name === "all" && some(false)) return false;
    if (name === "exists" && some(true)) return true;
    if (some(undefined)) throw FAILS;
    if (name === "all" || name === "exists") return name === "all";

    const chosen = Array.isArray(list)
      ? list.filter(test)
      : some(true)
        ? this.selection(list, test, node)
        : [];
    return name === "filter"
      ? chosen
      : isEqual(this.facts, this.unary("size", chosen) as Value, 1n);
  }

  /** The items that pass a test. They are those that passed another, unless one item tells them apart. */
  private selection(list: Term, test: (item: Value) => Outcome, node: Macro): Term {
    const { facts, selections, subject } = this;
    // A test may select too. Those of one height never run each other, so comparing them ends.
    const source = `${heightOf(node.body)} ${list.key}`;
    const earlier = [...selections].find(
      (other) =>
        other.source === source && !subject.some(list, (item) => test(item) !== other.test(item)),
    );
    const key = earlier?.key ?? `${list.key} selection ${selections.length}`;
    if (!earlier) selections.push({ source, key, test });
    facts.limit(facts.sizeOf(key), -1, -1);
    const isSet = list.shape?.type === "array" && list.shape.listType === "set";
    if (isSet && seeksOneValue(node)) facts.limit(facts.sizeOf(key), 1, 1);
    facts.limit(facts.sizeOf(key), 1, facts.most(facts.sizeOf(list.key), 1));
    return { key, shape: { type: "array", items: { type: "any", nullable: true } } };
  }
}

/** How many macros an expression has inside each other. */
const heightOf = (node: Expression): number =>
  partsOf(node).reduce((most, part) => Math.max(most, heightOf(part)), 0) +
  Number(node.form === "macro");
/** As in `filter(a, a == b)`. */
function seeksOneValue({ body, variables: [own] }: Macro): boolean {
  const sides = body.form === "call" && body.name === "==" ? body.args : [];
  const names = sides.flatMap((side) => (side.form === "name" ? [side.name] : []));
  return names.length === 2 && names.filter((name) => name === own).length === 1;
}

const isCollection = ({ shape }: Term) => shape?.type === "array" || shape?.type === "map";
const isCalled = (property: string, written: string) => celNamesOf(property).includes(written);
