import { type Flow, Flows } from "./flow.js";
import type { Member, Shape, Surface } from "./graph.js";
import { countTypeParameters, isShorterForm, shorterFormName } from "./type-parameters.js";
import {
  allowsTypesOf,
  asList,
  EXTENSIBLE,
  flatten,
  isExtensible,
  isWithin,
  merged,
  splitAnnotation,
  withoutDefaults,
} from "./views.js";

/** Only `added`, `widened` and `narrowed` break no consumer. */
export type ChangeKind =
  "added" | "widened" | "narrowed" | "removed" | "changed" | "added-required" | "parted";

/** A released shape and the one in its place now. */
export interface Pair {
  before: Shape;
  after: Shape;
  flow: Flow;
}

/** How a pair differs on its own level. A `name` is a member's; without one, the pair is meant. */
export interface Differences {
  changes: { change: ChangeKind; name?: string }[];
  /** What must be compared next. Of each part's candidates, one must be compatible. */
  parts: { candidates: Pair[]; name?: string }[];
}

const only = (change: ChangeKind): Differences => ({ changes: [{ change }], parts: [] });
const instead = (pair: Pair): Differences => ({ changes: [], parts: [{ candidates: [pair] }] });

/** The harmless way for a type to change. */
const relaxed = (flow: Flow): ChangeKind => (flow === "output" ? "narrowed" : "widened");

/** The rules for what may change between two shapes, one level deep. */
export class ShapeRules {
  private readonly flows: Flows;
  private readonly withoutUndefined = new Map<Shape, Shape>();

  constructor(
    private readonly old: Surface,
    private readonly next: Surface,
  ) {
    this.flows = new Flows(old);
  }

  differences(pair: Pair): Differences {
    const { old, next } = this;
    const { flow } = pair;
    const before = merged(old, withoutDefaults(old, pair.before));
    const after = merged(next, withoutDefaults(next, pair.after));

    const shorter = after.members.get(shorterFormName(countTypeParameters(old, before)));
    if (shorter) {
      const rest = instead({ before, after: next[shorter.shape] as Shape, flow });
      return { ...rest, changes: [{ change: "added", name: "type argument" }] };
    }
    if (before.form === "union" || after.form === "union") {
      return this.ofUnions({ before, after, flow });
    }
    if (before.form === "intersection" || after.form === "intersection") {
      return this.ofIntersections({ before, after, flow });
    }
    if (before.form === "annotation" && after.form === "annotation") {
      return this.ofAnnotations({ before, after, flow });
    }
    const [was, is] = [asList(old, before), asList(next, after)];
    if (was && is) {
      const items = instead({ before: was.item, after: is.item, flow });
      if (was.rank === is.rank) return items;
      const harmless = flow === (is.rank > was.rank ? "input" : "output");
      return { ...items, changes: [{ change: harmless ? relaxed(flow) : "changed" }] };
    }
    if (before.form === after.form) return this.ofMembers({ before, after, flow });

    // A type that gains a value of its name, as when an interface becomes a class.
    const type = after.form === "value" && after.members.get("prototype");
    if (type) {
      return {
        ...instead({ before, after: next[type.shape] as Shape, flow }),
        changes: [{ change: "added" }],
      };
    }
    if (flow === "input" && allowsTypesOf(after, before)) {
      const { changes, parts } = this.ofMembers({ before, after, flow });
      return { changes: [{ change: "widened" }, ...changes], parts };
    }
    return only(formsFit({ before, after, flow }) ? relaxed(flow) : "changed");
  }

  /** An input must keep each of its alternatives, and an output must gain none. */
  private ofUnions({ before, after, flow }: Pair): Differences {
    const was = flatten(this.old, before, "union");
    const is = flatten(this.next, after, "union");
    const mayGain = flow === "input" || isExtensible(this.old, before);
    const result = this.matched(was, is, flow, {
      old: flow !== "output" || mayGain,
      new: !mayGain,
    });
    if (was.length !== is.length) {
      result.changes.push({ change: is.length > was.length ? "widened" : "narrowed" });
    }
    return result;
  }

  /** A Python annotation must stay word for word, but that its `Literal` may gain values. */
  private ofAnnotations({ before, after, flow }: Pair): Differences {
    const [was, is] = [splitAnnotation(this.old, before), splitAnnotation(this.next, after)];
    if (was.words.length !== is.words.length) return only("changed");
    if (was.values.some((value) => !is.values.includes(value))) return only("changed");
    return {
      changes: is.values.length > was.values.length ? [{ change: "widened" }] : [],
      parts: was.words.map((word, i) => ({
        candidates: [{ before: word, after: is.words[i] as Shape, flow }],
      })),
    };
  }

  /** An output must keep each of its parts, and an input must gain none. */
  private ofIntersections({ before, after, flow }: Pair): Differences {
    const was = flatten(this.old, before, "intersection");
    const is = flatten(this.next, after, "intersection");
    const result = this.matched(was, is, flow, { old: true, new: flow !== "output" });
    if (is.length > was.length) result.changes.push({ change: "narrowed" });
    return result;
  }

  /** Finds a counterpart for each part on the sides that need one. */
  private matched(
    was: Shape[],
    is: Shape[],
    flow: Flow,
    sides: { old: boolean; new: boolean },
  ): Differences {
    const choices = [
      ...(sides.old ? was.map((before) => is.map((after) => ({ before, after, flow }))) : []),
      ...(sides.new ? is.map((after) => was.map((before) => ({ before, after, flow }))) : []),
    ];
    const result: Differences = { changes: [], parts: [] };
    for (const pairs of choices) {
      // Equal literals settle it at once, and a long union of them is the common case.
      if (pairs.some(isSameLeaf)) continue;
      const candidates = pairs.filter((pair) => !areLeaves(pair) || formsFit(pair));
      candidates.sort((a, b) => this.likeness(b) - this.likeness(a));
      if (candidates.length === 0) result.changes.push({ change: "changed" });
      else result.parts.push({ candidates });
    }
    return result;
  }

  /** Higher for shapes that look more alike, so that a break is told of with the likeliest pair. */
  private likeness({ before, after }: Pair): number {
    if (before.form !== after.form) return -1;
    let points = 0;
    for (const [name, was] of before.members) {
      const is = after.members.get(name);
      if (is) points += this.old[was.shape]?.form === this.next[is.shape]?.form ? 2 : 1;
    }
    return points;
  }

  private ofMembers({ before, after, flow }: Pair): Differences {
    const result: Differences = { changes: [], parts: [] };
    // Parts that count by position have no name that would help a reader.
    const isPositional = (name: string, { presence }: Member) =>
      presence === "required" && /^\d+$/.test(name);

    for (const [name, was] of before.members) {
      if (isShorterForm(name)) continue;
      const at = isPositional(name, was) ? undefined : name;
      const is = after.members.get(name);
      if (!is) {
        result.changes.push({ change: at === undefined ? "changed" : "removed", name: at });
        continue;
      }
      const memberFlow = this.flows.ofMember(before, name, flow);
      if (is.presence !== was.presence) {
        const harmless = presenceFits(was, is, memberFlow);
        result.changes.push({ change: harmless ? relaxed(memberFlow) : "changed", name: at });
      }
      const candidates = this.overloadsOf(after, name, is).map((member) => ({
        before: this.shapeOf(this.old, was),
        after: this.shapeOf(this.next, member),
        flow: memberFlow,
      }));
      result.parts.push({ candidates, name: at });
    }

    for (const [name, is] of after.members) {
      if (before.members.has(name) || isShorterForm(name)) continue;
      if (isPositional(name, is)) result.changes.push({ change: "changed" });
      else {
        const demanded = this.isDemanded({ before, after, flow }, name, is);
        result.changes.push({ change: demanded ? "added-required" : "added", name });
      }
    }
    return result;
  }

  /** Whether consumers would have to supply a new member. */
  private isDemanded({ before, flow }: Pair, name: string, member: Member): boolean {
    if (member.presence === "optional") return false;
    if (member.presence === "required") return this.flows.ofMember(before, name, flow) !== "output";
    // An index signature's name is in parentheses, and a further overload's ends in a prime.
    const isMethod = this.next[member.shape]?.form === "function" && !/^\(|'$/.test(name);
    return isMethod && before.form === "object" && this.flows.isImplementedByConsumers(before);
  }

  /** A member and its other overloads, any of which may now serve the old one's callers. */
  private overloadsOf(owner: Shape, name: string, member: Member): Member[] {
    if (member.presence !== "provided" || this.next[member.shape]?.form !== "function") {
      return [member];
    }
    const stem = (text: string) => text.replace(/'+$|(?<=^\()\d+(?=\)$)/, "");
    const others = [...owner.members].filter(
      ([other]) => other !== name && stem(other) === stem(name),
    );
    return [member, ...others.map(([, overload]) => overload)];
  }

  /** A member's shape. An optional member takes `undefined` whether or not its type says so. */
  private shapeOf(surface: Surface, { presence, shape }: Member): Shape {
    const whole = surface[shape] as Shape;
    if (presence !== "optional" || whole.form !== "union") return whole;
    const parts = [...whole.members];
    const kept = parts.filter(([, part]) => surface[part.shape]?.form !== "UndefinedKeyword");
    if (kept.length === parts.length) return whole;
    let union = this.withoutUndefined.get(whole);
    if (!union) {
      let position = 0;
      const members = kept.map(
        ([name, part]) => [name === EXTENSIBLE ? name : String(position++), part] as const,
      );
      union = { form: "union", members: new Map(members) };
      this.withoutUndefined.set(whole, union);
    }
    return union;
  }
}

function presenceFits(was: Member, is: Member, flow: Flow): boolean {
  if (flow === "input") return is.presence === "optional";
  // A required property that becomes a provided one has become read-only.
  return flow === "output" && is.presence !== "optional" && was.presence !== "required";
}

function formsFit({ before, after, flow }: Pair): boolean {
  if (flow === "input") {
    return after.form === "AnyKeyword" || isWithin(before, after) || allowsTypesOf(after, before);
  }
  // Callers can do nothing with `void`, so any result serves them.
  return flow === "output" && (before.form === "VoidKeyword" || isWithin(after, before));
}

function areLeaves({ before, after }: Pair): boolean {
  return before.members.size === 0 && after.members.size === 0;
}

function isSameLeaf(pair: Pair): boolean {
  return pair.before.form === pair.after.form && areLeaves(pair);
}
