// CEL's comparisons, for values that may be known by name only.
import type { Facts } from "./facts.js";
import { quoted } from "./patterns.js";
import { isTerm, type Term, type Value } from "./subject.js";

/** Thrown where a rule fails while it runs. `||`, `&&`, `all` and `exists` can absorb that. */
export const FAILS = Symbol("fails");

export function keyOf(value: unknown): string {
  if (isTerm(value)) return value.key;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "none";
  return `{${Object.entries(value).map(([name, member]) => `${name}:${keyOf(member)}`)}}`;
}

/** The result of something that the proof does not follow. It may also be a failure. */
export function unknown(facts: Facts, ...parts: unknown[]): Term {
  const key = `(${parts.map(keyOf)})`;
  if (facts.holds(`fails ${key}`)) throw FAILS;
  return { key };
}

export function truthOf(facts: Facts, value: unknown): boolean {
  const truth = isTerm(value) ? facts.answer(`truth ${value.key}`, [true, false, null]) : value;
  if (typeof truth !== "boolean") throw FAILS;
  return truth;
}

/** A number or a duration as a term with that one value. Undefined if a float cannot hold it. */
export function amountOf(facts: Facts, value: Value, sort: Term["sort"] = "number") {
  if (isTerm(value))
    return value.sort === "number" || value.sort === "duration" ? value : undefined;
  const whole = typeof value === "bigint";
  if (whole ? !Number.isSafeInteger(Number(value)) : typeof value !== "number") return undefined;
  const term: Term = { key: `${sort} ${keyOf(value)}`, sort, whole };
  facts.limit(term, 1, Number(value));
  facts.limit(term, -1, -Number(value));
  return term;
}

/** A value as text, if that is what it is in this case. */
export function textOf(facts: Facts, value: unknown): string | Term | undefined {
  if (!isTerm(value)) return typeof value === "string" ? value : undefined;
  return isOfSort(facts, value, "text") ? value : undefined;
}

export function isOfSort(facts: Facts, term: Term, sort: Term["sort"]): boolean {
  const isOpen = !term.sort && (!term.shape || /^(any|int-or-string)$/.test(term.shape.type));
  return isOpen ? facts.holds(`${sort} ${term.key}`) : term.sort === sort;
}

export function matches(facts: Facts, text: string | Term, pattern: string): boolean {
  if (isTerm(text)) return facts.matches(text.key, pattern);
  facts.matches(keyOf(text), `^${quoted(text)}$`, true);
  return facts.matches(keyOf(text), pattern);
}

/** Two values as amounts, if one is an amount and the other is of its sort. */
function amountsOf(facts: Facts, a: Value, b: Value): [Term, Term] | undefined {
  const [left, right] = [amountOf(facts, a), amountOf(facts, b)];
  const sort = (left ?? right)?.sort;
  const like = (value: Value) => sort && isTerm(value) && isOfSort(facts, value, sort) && value;
  const [first, second] = [left ?? like(a), right ?? like(b)];
  return first && second ? [first, second] : undefined;
}

export function isGreater(facts: Facts, a: Value, b: Value): boolean {
  const amounts = amountsOf(facts, a, b);
  if (amounts) return amountExceeds(facts, ...amounts);
  // An amount has no order with what has just turned out to be something else.
  if ((amountOf(facts, a) && isTerm(b)) || (amountOf(facts, b) && isTerm(a))) throw FAILS;
  const [first, second] = [keyOf(a), keyOf(b)].sort();
  unknown(facts, "order", first, second);
  return orderOf(facts, keyOf(a), keyOf(b)) > 0;
}

function amountExceeds(facts: Facts, a: Term, b: Term): boolean {
  const [leastOfA, leastOfB] = [-facts.most(a, -1), -facts.most(b, -1)];
  if (leastOfB === facts.most(b, 1)) return facts.exceeds(a, 1, leastOfB);
  if (leastOfA === facts.most(a, 1)) return facts.exceeds(b, -1, -leastOfA);
  if (leastOfA > facts.most(b, 1)) return true;
  return facts.most(a, 1) > leastOfB && orderOf(facts, a.key, b.key) > 0;
}

function orderOf(facts: Facts, a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? facts.answer(`order ${a} ${b}`, [-1, 0, 1]) : -orderOf(facts, b, a);
}

export function isEqual(facts: Facts, a: Value, b: Value): boolean {
  if (!isTerm(a) && !isTerm(b) && typeof a === typeof b) return a === b;
  const amounts = amountsOf(facts, a, b);
  if (amounts) {
    const [left, right] = amounts;
    return !amountExceeds(facts, left, right) && !amountExceeds(facts, right, left);
  }
  const [term, other] = isTerm(a) ? [a, b] : [b, a];
  if (isTerm(term) && typeof other === "string" && textOf(facts, term)) {
    return facts.matches(term.key, `^${quoted(other)}$`);
  }
  const [first, second] = [keyOf(a), keyOf(b)].sort();
  const isTyped = (value: Value) =>
    !isTerm(value) || value.sort || (value.shape && value.shape.type !== "any");
  if (!isTyped(a) || !isTyped(b)) return truthOf(facts, unknown(facts, "==", first, second));
  return first === second || facts.holds(`${first} == ${second}`);
}
