import { groupOf } from "@kindsmith/core/model/query";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { isObject } from "@kindsmith/runtime/v1";
import type { OldObjects } from "./against/old-objects.js";
import type { Checker, Verdict } from "./checker.js";
import { ifReadable, type ManifestFile } from "./files.js";
import type { ManifestObject } from "./objects.js";
import type { SkipReason } from "./result.js";
import { certainRemarks, resolveValues } from "./values/resolve.js";
import type { Variables } from "./values/variables.js";

export interface JudgeOptions {
  /** Each is `Kind`, `group/Kind` or `group/version/Kind`. */
  skipKinds: string[];
  /** With these, even if there are none, substitution is on. */
  variables?: Variables;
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
  for (const { remarks } of verdicts) {
    for (const { severity } of remarks) if (severity === "error") count++;
  }
  return count;
}

/** Decides what the cluster would be sent for an object and what it has now, and asks each target. */
export class Judge {
  private readonly skipKinds: Set<string>;
  private fluxSubstitutes: boolean | undefined;

  constructor(
    private readonly checkers: Checker[],
    private readonly files: ManifestFile[],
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

  judge(object: ManifestObject, file: ManifestFile): Judgement {
    if (this.isSkipped(object))
      return { object, verdicts: [], skipped: ["objects"], isUpdate: false };
    const old = this.options.old && this.predecessorOf(object, file);
    // Helm installs a chart's objects itself, so Flux never sees their text.
    if (file.madeBy === "helm") return this.judgeWith(undefined, object, old);
    const judgement = this.judgeWith(this.options.variables, object, old);
    if (this.options.variables || errorsIn(judgement) === 0) return judgement;

    // Nobody asked for substitution, so it may excuse a fault but never cause one.
    if (!JSON.stringify([object.node.value, old?.node.value]).includes("${")) return judgement;
    const second = this.judgeWith(NO_VARIABLES, object, old, !this.usesFlux());
    return errorsIn(second) < errorsIn(judgement) ? second : judgement;
  }

  /** @param defaultsOnly whether a variable that has no default is plain text */
  private judgeWith(
    variables: Variables | undefined,
    object: ManifestObject,
    old: ManifestObject | undefined,
    defaultsOnly = false,
  ): Judgement {
    const isUpdate = old !== undefined;
    if (!variables && !isEncrypted(object) && !(old && isEncrypted(old))) {
      return { object, verdicts: this.ask(object, old), skipped: [], isUpdate };
    }
    const resolve = (each: ManifestObject) => {
      const resolved = resolveValues(each, variables);
      if (!defaultsOnly) return resolved;
      return {
        ...resolved,
        hidden: resolved.hidden.filter(({ reason }) => reason !== "unknownValues"),
      };
    };
    const [now, before] = [resolve(object), old && resolve(old)];
    const skipped = now.hidden.map(({ reason }) => reason);
    const isKindHidden = now.hidden.some(({ steps }) => /^(apiVersion|kind)$/.test(steps.join()));
    const verdicts = (isKindHidden ? [] : this.ask(now.object, before?.object)).map((verdict) => ({
      ...verdict,
      remarks: certainRemarks(verdict.remarks, now, before),
    }));
    return { object: now.object, verdicts, skipped, isUpdate };
  }

  private ask(object: ManifestObject, old: ManifestObject | undefined): Verdict[] {
    return this.checkers.map((checker) => checker.check(object, old));
  }

  private predecessorOf(object: ManifestObject, file: ManifestFile) {
    const known = this.checkers[0]?.kindOf(object);
    return this.options.old?.find(object, file, known?.kind.resource?.scope === "Cluster");
  }

  private isSkipped({ apiVersion, kind }: ManifestObject): boolean {
    if (this.skipKinds.size === 0) return false;
    const names = [kind, `${groupOf(apiVersion) || "core"}/${kind}`, `${apiVersion}/${kind}`];
    return names.some((name) => this.skipKinds.has(name));
  }

  /** Whether a Flux Kustomization among the files has substitution on. */
  private usesFlux(): boolean {
    this.fluxSubstitutes ??= this.files.some(({ file, read }) => {
      const text = ifReadable(() => decodeText(read(), file)) ?? "";
      return text.includes("kustomize.toolkit.fluxcd.io/v") && /\bpostBuild"?:/.test(text);
    });
    return this.fluxSubstitutes;
  }
}

const isEncrypted = ({ node: { value } }: ManifestObject) =>
  isObject(value) && isObject(value.sops);
