// The validator says what is refused, and the diff says why and what else may go wrong.
import type { Shape, TypeDef } from "@kindsmith/core/model/api";
import { apiVersionOf, splitGroupVersion } from "@kindsmith/core/model/query";
import { formatPath, isObject } from "@kindsmith/runtime/internal";
import type { Problem } from "@kindsmith/validate";
import { code, prose, sentences, series } from "../diff/wording.js";
import { isKnownLift, meansTheSame } from "./certain.js";
import { complaintOfAbsence, complaintOfValue } from "./declarations.js";
import type { Effect } from "./report.js";
import { type Cause, isAboutDefault, type Pair, type Upgrade } from "./upgrade.js";
import {
  at,
  isWhollyKnown,
  knownPartOf,
  lifted,
  type Steps,
  UNKNOWN,
  type Written,
} from "./written.js";

/** An edit that is certain to keep an object's meaning. */
export type Remedy = { apiVersion: string } | "lift";

export interface ValueEffect extends Effect {
  steps: Steps;
  remedy?: Remedy;
}

export const isRemoval = ({ change }: Cause) => /^field-(removed|renamed)$/.test(change);
const breaksWriters = ({ breaks, change }: Cause) =>
  breaks.includes("writers") && change !== "type-renamed";
/** A value that passes the validator has nothing to fear from these. */
const SETTLED =
  /^(bound-|enum-|pattern-|format-|nullable-|type-changed|condition-|field-|default-)/;

/** What an upgrade does to a value of one of the old API's types. */
export function examine(upgrade: Upgrade, type: TypeDef, written: Written): ValueEffect[] {
  const pair = upgrade.pairOf(type);
  if (pair) return new Examination(upgrade, pair, written).effects;

  const kind = upgrade.kinds.get(type.id);
  const successor = kind && upgrade.successorOf(kind);
  const there = successor ? new Examination(upgrade, successor.pair, written).effects : [];
  const rest = there.filter(({ remedy }) => !remedy);
  const causes = upgrade.causesOfLoss(type);
  const steps = kind ? ["apiVersion"] : [];
  const loss: ValueEffect = {
    ...{ verdict: "breaks", steps, path: formatPath(steps), causes },
    change: causes.find(({ change }) => !change.startsWith("group"))?.change ?? "type-removed",
    message: upgrade.lossOf(type),
  };
  if (!successor) return [loss];
  const isCertain =
    rest.length === 0 &&
    meansTheSame(kind, successor.kind, written) &&
    isAccepted(upgrade, successor.pair, written, there);
  if (isCertain) loss.remedy = { apiVersion: apiVersionOf(successor.kind) };
  else if (rest.length === 0) loss.message += " Check that it is valid and means the same there.";
  const version = code(apiVersionOf(successor.kind));
  // An edit for the next version is of no use to an object that stays in this one.
  const later = there.map(({ remedy, ...each }) => ({
    ...each,
    message: `In ${version}: ${each.message}`,
    remedy: isCertain ? remedy : undefined,
  }));
  return [loss, ...later];
}

/** @param effects what they would lift is judged where it would go */
function problemsIn(
  upgrade: Upgrade,
  pair: Pair,
  side: keyof Pair,
  written: Written,
  effects: ValueEffect[] = [],
): Problem[] {
  let { value } = written;
  for (const { remedy, steps } of effects) if (remedy === "lift") value = lifted(value, steps);
  const { id, module, name } = pair[side];
  const { group, version } = splitGroupVersion(module);
  const kind = { group: group === "core" ? "" : group, version, kind: name, type: id };
  const known = knownPartOf(value);
  const isKind = upgrade.kinds.has(pair.old.id) && isObject(known);
  const own = { apiVersion: apiVersionOf(kind), kind: upgrade.kinds.get(pair.old.id)?.kind };
  return upgrade.validate[side](kind, isKind ? { ...known, ...own } : known).filter(
    ({ steps }) => at(value, steps) !== UNKNOWN,
  );
}

/** A program may leave the name to Pulumi, and metadata is the same in every version. */
function isAccepted(
  upgrade: Upgrade,
  pair: Pair,
  written: Written,
  effects: ValueEffect[],
): boolean {
  return problemsIn(upgrade, pair, "next", written, effects).every(
    ({ severity, steps, code }) =>
      severity === "warning" ||
      steps[0] === "metadata" ||
      (code === "required" && written.isPartial),
  );
}

class Examination {
  readonly effects: ValueEffect[] = [];
  /** By path, the changes of the fields that the value has, or could have. */
  private readonly met = new Map<string, Cause[]>();
  private readonly doubts: ValueEffect[] = [];
  private readonly ofCompiler: ValueEffect[] = [];

  constructor(
    private readonly upgrade: Upgrade,
    pair: Pair,
    private readonly written: Written,
  ) {
    const ofKind = upgrade.causesAt(pair).filter(breaksWriters);
    this.meet([], ofKind, written.value);
    this.object(pair, written.value, []);
    if (written.value !== UNKNOWN) this.compareVerdicts(pair);
    const settled = new Set(this.effects.flatMap(({ causes }) => causes));
    this.effects.push(...this.doubts.filter(({ causes }) => !causes.every((c) => settled.has(c))));
    const told = new Set(this.effects.map(({ path }) => path));
    this.effects.push(...this.ofCompiler.filter(({ path }) => !told.has(path)));
  }

  private object(pair: Pair, value: unknown, steps: Steps): void {
    if (value === UNKNOWN) this.unknown(steps, this.causesBelow(pair, steps));
    if (!isObject(value)) return;
    const isOpen = this.written.open?.has(value);
    const ofAbsent: [string, Cause][] = [];
    for (const name of new Set([...pair.old.fields, ...pair.next.fields].map((f) => f.name))) {
      const causes = this.upgrade.causesAt(pair, name);
      const member = at(value, [name]);
      if (this.written.declared) this.checkTypes(pair, name, member, steps, isOpen);
      if (member === undefined && causes.length === 0 && !isOpen) continue;
      const here = [...steps, name];
      const removal = causes.find(isRemoval);
      const inner = this.upgrade.inside(pair, name);
      this.met.set(formatPath(here), causes);
      if (member === undefined) {
        const defaults = this.written.isPartial ? [] : causes.filter(isAboutDefault);
        for (const cause of defaults) this.doubt(here, cause, "It is left out here.");
        if (isOpen) ofAbsent.push(...this.causesOfField(pair, name, here));
      } else if (removal) {
        if (!breaksWriters(removal)) continue;
        const message = sentences(removal.message, removal.reason);
        const remedy = isKnownLift(pair, name, value) ? "lift" : undefined;
        this.effects.push({ ...effectAt(here, "breaks", removal, message), remedy });
      } else if (member === UNKNOWN) this.unknown(here, this.causesOfField(pair, name, here, true));
      else {
        this.meet(here, causes.filter(breaksWriters), member);
        const { shape } = pair.old.fields.find((field) => field.name === name) ?? {};
        if (inner && shape) this.contents(inner, shape, member, here);
      }
    }
    this.unknown(steps, ofAbsent);
  }

  private checkTypes(pair: Pair, name: string, member: unknown, steps: Steps, isOpen = false) {
    const mayLack = isOpen || this.written.isPartial;
    const complaintIf = (isInPlace: boolean) =>
      member === undefined
        ? !mayLack && complaintOfAbsence(pair, name)
        : complaintOfValue(pair, name, member, isInPlace);
    // Asking the compiler takes time, so the worst case comes first.
    if (!complaintIf(false)) return;
    const here = [...steps, name];
    const declared = this.written.declared?.(here);
    const complaint = declared && complaintIf(declared.isInPlace);
    if (complaint)
      this.ofCompiler.push({ ...complaint, steps: here, path: formatPath(here), causes: [] });
  }

  private contents(pair: Pair, shape: Shape, value: unknown, steps: Steps): void {
    const inner = shape.type === "array" ? shape.items : shape.type === "map" && shape.values;
    if (!inner || value === UNKNOWN) this.object(pair, value, steps);
    else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value))
        this.contents(pair, inner, item, [...steps, key]);
      if (this.written.open?.has(value)) this.object(pair, UNKNOWN, steps);
    }
  }

  /** Notes the changes to a value that is there, which its being valid may not settle. */
  private meet(steps: Steps, causes: Cause[], value: unknown): void {
    if (causes.length === 0) return;
    this.met.set(formatPath(steps), causes);
    const isKnown = isWhollyKnown(value, this.written.open) && !this.written.isPartial;
    for (const cause of causes) {
      const isCheck = SETTLED.test(cause.change) || cause.change.startsWith("rule-");
      const isAboutUpdates = /oldSelf/.test(JSON.stringify([cause.message, Object(cause).after]));
      if (!isCheck || isAboutUpdates) this.doubt(steps, cause, cause.reason);
      else if (!isKnown && typeof value === "object" && !/^(field|default)-/.test(cause.change))
        this.doubt(steps, cause, "A part of the value is known only at run time.");
    }
  }

  private doubt(steps: Steps, cause: Cause, why: string): void {
    this.doubts.push(effectAt(steps, "may-break", cause, sentences(cause.message, why)));
  }

  /** One finding for all that may be wrong with a value that is not known. */
  private unknown(steps: Steps, found: [path: string, Cause][]): void {
    const [[path, first] = [], ...others] = found;
    if (!first) return;
    const more = [...new Set(others.map(([each]) => each))].filter((each) => each !== path);
    const message = sentences(
      first.message,
      "The value is known only at run time.",
      more.length > 0 && `Also changed: ${series(more.map((each) => code(each)))}.`,
    );
    const causes = found.map(([, cause]) => cause);
    this.doubts.push({ ...effectAt(steps, "may-break", first, message), path: path ?? "", causes });
  }

  private causesOfField(
    pair: Pair,
    name: string,
    steps: Steps,
    isGiven = false,
    seen?: Set<string>,
  ) {
    const own = this.upgrade
      .causesAt(pair, name)
      .filter((cause) => breaksWriters(cause) || isAboutDefault(cause))
      .filter(({ change }) => !isGiven || !/^(field-(required|added)|default-)/.test(change))
      .map((cause): [string, Cause] => [formatPath(steps), cause]);
    // What a program sends as a status is ignored, unless it sends only that.
    const isIgnored = name === "status" && this.upgrade.kinds.has(pair.old.id) && !isGiven;
    const inner = isIgnored ? undefined : this.upgrade.inside(pair, name);
    return inner ? [...own, ...this.causesBelow(inner, steps, seen)] : own;
  }

  private causesBelow(pair: Pair, steps: Steps, seen = new Set<string>()): [string, Cause][] {
    if (seen.has(pair.old.id)) return [];
    seen.add(pair.old.id);
    const names = new Set([...pair.old.fields, ...pair.next.fields].map(({ name }) => name));
    return [...names].flatMap((name) =>
      this.causesOfField(pair, name, [...steps, name], false, seen),
    );
  }

  private compareVerdicts(pair: Pair): void {
    const { upgrade, written } = this;
    const problems = problemsIn(upgrade, pair, "next", written, this.effects).filter(
      ({ severity, code }) =>
        severity === "error" || /^(removed-reference|not-checked)$/.test(code),
    );
    if (problems.length === 0) return;
    // An object may fail several rules, but a wrong scalar is one fault in whatever words.
    const keyOf = ({ steps, path, code, severity, message }: Problem) => {
      const isOfRule = code === "invalid" && typeof at(written.value, steps) === "object";
      return JSON.stringify([path, code, severity, isOfRule ? message : ""]);
    };
    const earlier = new Set(problemsIn(upgrade, pair, "old", written).map(keyOf));
    const told = new Set(this.effects.map(({ path }) => path));
    for (const problem of problems) {
      const { steps, path, code: name, severity } = problem;
      if (earlier.has(keyOf(problem)) || told.has(path)) continue;
      const isMissing = name === "required";
      if (isMissing && written.isPartial) continue;
      const isSure = isMissing
        ? !written.open?.has(at(written.value, steps.slice(0, -1)))
        : name !== "invalid" ||
          (isWhollyKnown(at(written.value, steps), written.open) &&
            !(written.isPartial && typeof at(written.value, steps) === "object"));
      const causes = this.causesOfProblem(problem);
      const verdict = isSure && severity === "error" ? "breaks" : "may-break";
      const message = sentences(
        prose(`It ${severity === "error" ? "is refused" : "gets a warning"}: ${problem.message}`),
        causes[0]?.message,
      );
      this.effects.push({
        verdict,
        change: causes[0]?.change ?? name,
        steps,
        path,
        message,
        causes,
      });
    }
  }

  /** The nearest changes at or above a problem's place. A rule may name a field below its own. */
  private causesOfProblem({ steps, code }: Problem): Cause[] {
    const fits = (cause: Cause, end: number) =>
      breaksWriters(cause) &&
      (end === steps.length
        ? code === "required" || !cause.change.startsWith("field-")
        : !cause.change.startsWith("field-") &&
          (!SETTLED.test(cause.change) || !this.met.has(formatPath(steps.slice(0, end + 1)))));
    for (let end = steps.length; end >= 0; end--) {
      const causes = this.met.get(formatPath(steps.slice(0, end)))?.filter((c) => fits(c, end));
      if (causes?.length) return causes;
    }
    return [];
  }
}

function effectAt(steps: Steps, verdict: Effect["verdict"], cause: Cause, message: string) {
  return {
    verdict,
    change: cause.change,
    steps,
    path: formatPath(steps),
    message,
    causes: [cause],
  };
}
