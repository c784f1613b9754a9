import { groupOf } from "@kindsmith/core/model/query";
import { isObject, stringifyJson } from "@kindsmith/runtime/v1";
import type { OldObjects } from "./against/old-objects.js";
import type { Checker, Verdict } from "./checker.js";
import type { ManifestFile } from "./files.js";
import type { ManifestObject } from "./objects.js";
import type { SkipReason } from "./result.js";
import { certainProblems, resolveValues } from "./values/resolve.js";
import type { Variables } from "./values/variables.js";

export interface JudgeOptions {
  /** Each is `Kind`, `group/Kind` or `group/version/Kind`. */
  skipKinds: string[];
  /** With these, even if there are none, substitution is on. */
  variables?: Variables;
  /** Says whether a Flux Kustomization has substitution on. */
  usesFlux?(): boolean;
  old?: OldObjects;
}

/** What all targets say of one object. */
export interface Judgement {
  /** With its variables substituted. */
  object: ManifestObject;
  /** One for each target, or none if the object is skipped. */
  verdicts: Verdict[];
  skipped: SkipReason[];
  isUpdate: boolean;
}

const NO_VARIABLES: Variables = new Map();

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
  private readonly skipKinds: Set<string>;

  constructor(
    private readonly checkers: Checker[],
    private readonly options: JudgeOptions,
  ) {
    this.skipKinds = new Set(options.skipKinds);
  }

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

  private judgeAgainst(
    old: ManifestObject | undefined,
    object: ManifestObject,
    file: ManifestFile,
  ) {
    // Helm installs a chart's objects itself, so Flux never sees their text.
    if (file.madeBy === "helm") return this.judgeWith(undefined, object, old);
    const judgement = this.judgeWith(this.options.variables, object, old);
    if (this.options.variables || errorsIn(judgement) === 0) return judgement;

    // Flux may or may not substitute in this object, so that can excuse a fault but not cause one.
    const hasVariable = stringifyJson([object.node.value, old?.node.value]).includes("${");
    return hasVariable && this.options.usesFlux?.()
      ? milder(judgement, this.judgeWith(NO_VARIABLES, object, old))
      : judgement;
  }

  private judgeWith(
    variables: Variables | undefined,
    object: ManifestObject,
    old: ManifestObject | undefined,
  ): Judgement {
    const isUpdate = old !== undefined;
    if (!variables && !isEncrypted(object) && !(old && isEncrypted(old))) {
      return { object, verdicts: this.ask(object, old), skipped: [], isUpdate };
    }
    const [now, before] = [resolveValues(object, variables), old && resolveValues(old, variables)];
    const skipped = now.hidden.map(({ reason }) => reason);
    const isKindHidden = now.hidden.some(({ steps }) => /^(apiVersion|kind)$/.test(steps.join()));
    const verdicts = (isKindHidden ? [] : this.ask(now.object, before?.object)).map((verdict) => ({
      ...verdict,
      problems: certainProblems(verdict.problems, now, before),
    }));
    return { object: now.object, verdicts, skipped, isUpdate };
  }

  private ask(object: ManifestObject, old: ManifestObject | undefined): Verdict[] {
    return this.checkers.map((checker) => checker.check(object, old));
  }

  private predecessorsOf(object: ManifestObject, file: ManifestFile) {
    const known = this.checkers[0]?.kindOf(object);
    return this.options.old?.find(object, file, known?.kind.resource?.scope === "Cluster") ?? [];
  }

  private isSkipped({ apiVersion, kind }: ManifestObject): boolean {
    if (this.skipKinds.size === 0) return false;
    const names = [kind, `${groupOf(apiVersion) || "core"}/${kind}`, `${apiVersion}/${kind}`];
    return names.some((name) => this.skipKinds.has(name));
  }
}

const isEncrypted = ({ node: { value } }: ManifestObject) =>
  isObject(value) && isObject(value.sops);
