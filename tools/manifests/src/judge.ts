import { isObject } from "@kindsmith/runtime/internal";
import type { OldObjects, Predecessor } from "./against/old-objects.js";
import { isRecreated } from "./against/recreated.js";
import type { Checker, Verdict } from "./checker.js";
import type { ManifestFile } from "./files.js";
import { isOfKinds, type ManifestObject } from "./objects.js";
import type { SkipReason } from "./result.js";
import { certainProblems, resolveValues, type ValueSources } from "./values/resolve.js";

export interface JudgeOptions {
  /** Each is `Kind`, `group/Kind` or `group/version/Kind`. */
  skipKinds: string[];
  old?: OldObjects;
}

/** What the targets say of one object. */
export interface Judgement {
  /** With its variables substituted. */
  object: ManifestObject;
  /** One for each of the file's targets, or none if the object is skipped. */
  verdicts: Verdict[];
  skipped: SkipReason[];
  isUpdate: boolean;
}

function errorsIn({ verdicts }: Judgement): number {
  let count = 0;
  for (const { problems } of verdicts) {
    for (const { severity } of problems) if (severity === "error") count++;
  }
  return count;
}

const milder = (a: Judgement, b: Judgement) => (errorsIn(b) < errorsIn(a) ? b : a);

/** Decides what the cluster would be sent for an object and what it has now, and asks each target. */
export class Judge {
  constructor(
    private readonly checkers: Checker[],
    private readonly options: JudgeOptions,
  ) {}

  /** Whether `judge` can be called for the object, or must wait for `prepareFor`. */
  isPreparedFor(object: ManifestObject): boolean {
    return this.isSkipped(object) || this.checkers.every((each) => each.isPreparedFor(object));
  }

  async prepareFor(object: ManifestObject): Promise<void> {
    for (const checker of this.checkers) await checker.prepareFor(object);
  }

  /** Whether any target has a schema for the object. */
  async knows(object: ManifestObject): Promise<boolean> {
    if (!this.isPreparedFor(object)) await this.prepareFor(object);
    return this.checkers.some((checker) => checker.kindOf(object));
  }

  judge(object: ManifestObject, file: ManifestFile): Judgement {
    if (this.isSkipped(object))
      return { object, verdicts: [], skipped: ["objects"], isUpdate: false };
    const [old, ...rivals] = this.predecessorsOf(object, file);
    let judgement = this.judgeAgainst(old, object, file);
    // Where it is in doubt which object is updated, only what holds for all of them is a fault.
    for (const rival of rivals)
      judgement = milder(judgement, this.judgeAgainst(rival, object, file));
    return judgement;
  }

  private judgeAgainst(old: Predecessor | undefined, object: ManifestObject, file: ManifestFile) {
    const checkers = file.targets?.map((at) => this.checkers[at] as Checker) ?? this.checkers;
    if (!file.variables?.isOptional) return judgeWith(checkers, object, file, old);
    const asWritten = judgeWith(checkers, object, {}, old && { ...old, sources: {} });
    if (errorsIn(asWritten) === 0) return asWritten;
    return milder(asWritten, judgeWith(checkers, object, file, old));
  }

  private predecessorsOf(object: ManifestObject, file: ManifestFile): Predecessor[] {
    const { old } = this.options;
    if (!old || file.recreates || isRecreated(object)) return [];
    const known = this.checkers[file.targets?.[0] ?? 0]?.kindOf(object);
    return old.find(object, file, known?.kind.resource?.scope === "Cluster");
  }

  private isSkipped(object: ManifestObject): boolean {
    return isOfKinds(object, this.options.skipKinds);
  }
}

function judgeWith(
  checkers: Checker[],
  object: ManifestObject,
  sources: ValueSources,
  old: Predecessor | undefined,
): Judgement {
  const isUpdate = old !== undefined;
  if (isLiteral(object, sources) && (!old || isLiteral(old.object, old.sources))) {
    const verdicts = checkers.map((checker) => checker.check(object, old?.object));
    return { object, verdicts, skipped: [], isUpdate };
  }
  const [now, before] = [
    resolveValues(object, sources),
    old && resolveValues(old.object, old.sources),
  ];
  const skipped = now.hidden.flatMap(({ reason }) => (reason === "refused" ? [] : reason));
  const isKindHidden = now.hidden.some(({ steps }) => /^(apiVersion|kind)$/.test(steps.join()));
  const verdicts = (isKindHidden && now.refusals.length === 0 ? [] : checkers).map((checker) => {
    const { problems, isUnknown } = checker.check(now.object, before?.object);
    return {
      problems: now.refusals.concat(certainProblems(problems, now, before)),
      isUnknown: isUnknown && now.refusals.length === 0,
    };
  });
  return { object: now.object, verdicts, skipped, isUpdate };
}

const isLiteral = ({ node: { value } }: ManifestObject, sources: ValueSources) =>
  !sources.variables && !sources.hasPlaceholders && !(isObject(value) && isObject(value.sops));
