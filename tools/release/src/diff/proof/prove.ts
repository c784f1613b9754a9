// Proves that a new condition refuses nothing. It runs the condition on an object that is known only
// to be valid so far, and forks at each open question. Every case in which the condition is not met
// must then contradict itself or the old schema.
import type { Api, Branch, Checks, Rule, Shape } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import { type ParsedRule, parsedRule } from "../parsed-rule.js";
import { fits } from "./conditions.js";
import { Facts, type Fork, IMPOSSIBLE, UNDECIDED } from "./facts.js";
import { RuleRunner } from "./rules.js";
import { Subject, type Value } from "./subject.js";

/** A value's shape in an API. */
export interface Side {
  api: Api;
  shape: Shape;
}

/** Counted and not timed, so that the same input always gets the same answer. */
const MAX_CASES = 3000;

/** Whether every value that the old shape accepts meets a demand of the new one. No if in doubt. */
export function isAlwaysMet(demand: Branch, old: Side, next: Side): boolean {
  // The server finds null in no enum, and no other condition applies to it.
  if (demand.enum && old.shape.nullable && !old.shape.enum) return false;
  const forks: Fork[] = [];
  for (let count = 0; count < MAX_CASES; count++) {
    try {
      if (new Case(new Facts(forks), demand, old, next).isCounterexample()) return false;
    } catch (error) {
      if (error === UNDECIDED) return false;
      if (error !== IMPOSSIBLE) throw error;
    }
    while (forks.length > 0 && isExhausted(forks.at(-1) as Fork)) forks.pop();
    const last = forks.at(-1);
    if (!last) return true;
    last.taken++;
  }
  return false;
}

const isExhausted = ({ taken, count }: Fork) => taken === count - 1;

class Case {
  private readonly subject: Subject;
  private readonly runner: RuleRunner;
  private readonly goal: ParsedRule | undefined;

  constructor(
    private readonly facts: Facts,
    private readonly demand: Branch,
    private readonly old: Side,
    private readonly next: Side,
  ) {
    this.subject = new Subject(facts, { old: old.api, next: next.api }, this.isValid);
    this.runner = new RuleRunner(this.subject);
    this.goal = demand.rules?.[0] && parsedRule(demand.rules[0]);
  }

  isCounterexample(): boolean {
    const { subject, demand, goal } = this;
    if (demand.rules && !goal) throw UNDECIDED;
    const self = subject.value("self", this.old.shape, this.next.shape);
    const isMet = goal
      ? this.runner.outcome(goal.root, this.scopeOf(goal, self, this.next.shape))
      : fits(subject, self, demand);
    if (isMet) return false;
    this.facts.checkTexts();
    for (let check = subject.pending.shift(); check; check = subject.pending.shift()) {
      if (!check()) return false;
    }
    this.facts.checkTexts();
    return true;
  }

  private scopeOf({ moment }: ParsedRule, self: Value, next?: Shape): Record<string, Value> {
    // An optional `oldSelf` stays a name, of which nothing is known.
    if (moment !== "update") return { self };
    return { self, oldSelf: this.subject.value("oldSelf", this.old.shape, next) };
  }

  private readonly isValid = (value: Value, shape: Shape, key: string): boolean => {
    const type = shape.type === "ref" ? typeOf(this.old.api, shape.id) : undefined;
    const all = [shape.checks, type?.checks].filter((checks): checks is Checks => !!checks);
    const rules = this.premises(
      all.flatMap(({ rules = [] }) => rules),
      key === "self",
    );
    this.subject.pending.unshift(
      ...rules.map((rule) => () => this.runner.assume(rule.root, this.scopeOf(rule, value))),
    );
    return all.every((checks) => fits(this.subject, value, { ...checks, rules: undefined }));
  };

  /** The old rules that hold for a value, those most like the demand first, as they end a case soonest. */
  private premises(rules: Rule[], isWhole: boolean): ParsedRule[] {
    const { goal } = this;
    const likeness = ({ words }: ParsedRule) =>
      [...words].filter((word) => goal?.words.has(word)).length;
    return rules
      .flatMap((rule) => parsedRule(rule) ?? [])
      .filter(({ moment }) => moment === "always" || (isWhole && moment === goal?.moment))
      .sort((a, b) => likeness(b) - likeness(a));
  }
}
