import { TEMPLATE_HINT } from "@kindsmith/core/sources/io/node";
import { typeInfo } from "@kindsmith/runtime/v1";
import { createValidator, type Engines, type Problem } from "@kindsmith/validate";
import type { Catalog } from "./catalog.js";
import { checkObject, type Known } from "./check-object.js";
import { type Absence, explainAbsence } from "./missing-kind.js";
import type { ManifestObject } from "./objects.js";
import { minorsWithField } from "./other-minors.js";
import { error } from "./problems.js";
import { adviceToRender } from "./repository/tool-files.js";

/** What one target says of one object. */
export interface Verdict {
  problems: Problem[];
  /** Whether there is no schema for the object, though a cluster may have one. */
  isUnknown: boolean;
}

/** The groups with kinds that hold schemas or CEL. */
const needsCrdEngine = ({ group }: Known["kind"]) =>
  /^(apiextensions|admissionregistration|resource)\.k8s\.io$/.test(group);

/** Gives the verdict on objects, for one target. */
export class Checker {
  private readonly engines: Engines = {};
  private readonly validate = createValidator(this.engines);
  /** By `apiVersion` and then by kind. */
  private readonly prepared = new Map<string, Map<string, Known | undefined>>();
  private readonly absences = new Map<string, Absence>();

  constructor(
    private readonly catalog: Catalog,
    private readonly ignoreUnknownKinds: boolean,
  ) {}

  /** Whether `prepareFor` has been called for an object of this kind. */
  isPreparedFor({ apiVersion, kind }: ManifestObject): boolean {
    return this.prepared.get(apiVersion)?.has(kind) ?? false;
  }

  /**
   * Loads the schemas and engines that objects of this kind need. That takes longer than checking
   * a few hundred built-in objects, so none is loaded before it is needed.
   */
  async prepareFor({ apiVersion, kind }: ManifestObject): Promise<void> {
    const { catalog, engines } = this;
    // A kind that does not exist needs the custom ones too, because suggestions come from all kinds.
    if (!catalog.find(apiVersion, kind)) await catalog.addCustom();
    if (!catalog.find(apiVersion, kind)) await catalog.addJsonSchema(apiVersion, kind);
    const known = catalog.find(apiVersion, kind);
    const mayBeAnyKind = `${apiVersion}${kind}`.includes("${");
    if (mayBeAnyKind || (known && typeInfo(known.model()).custom)) {
      engines.cel ??= (await import("@kindsmith/validate/cel")).cel;
      engines.re2 ??= (await import("@kindsmith/validate/re2")).re2;
    }
    if (mayBeAnyKind || (known && needsCrdEngine(known.kind))) {
      engines.crd ??= (await import("@kindsmith/validate/crd")).crd;
    }
    this.prepared.set(apiVersion, (this.prepared.get(apiVersion) ?? new Map()).set(kind, known));
  }

  /** The schema of an object that has been prepared for, if there is one. */
  kindOf({ apiVersion, kind }: ManifestObject): Known | undefined {
    return this.prepared.get(apiVersion)?.get(kind) ?? this.catalog.find(apiVersion, kind);
  }

  /**
   * @param object one that has been prepared for, before its variables were substituted
   * @param old the object as the server has it now, if this is an update
   */
  check(object: ManifestObject, old?: ManifestObject): Verdict {
    const known = this.kindOf(object);
    if (known) return { problems: this.problemsOn(object, known, old), isUnknown: false };
    const advice = adviceToRender(object);
    const problems = this.problemsWithoutSchema(object).map((problem) =>
      advice ? { ...problem, path: "", steps: [], message: advice } : problem,
    );
    return { problems, isUnknown: (problems[0]?.code ?? "unknown-kind") === "unknown-kind" };
  }

  private problemsOn(object: ManifestObject, known: Known, old?: ManifestObject): Problem[] {
    const { node, apiVersion, kind } = object;
    const { kubernetes } = this.catalog.target;
    // The server would convert the stored object to the version that is sent.
    const options = { kubernetes, old: old && { ...old.node.object(), apiVersion, kind } };
    return checkObject(this.validate, known, node.value, options).map((problem) =>
      this.withMinors(problem, known),
    );
  }

  private withMinors(problem: Problem, { kind }: Known): Problem {
    const { base, title } = this.catalog.target;
    const type = base.types[kind.type];
    if (problem.code !== "unknown-field" || !type || type.custom) return problem;
    const minors = minorsWithField(kind.type, problem.steps);
    if (minors.length === 0) return problem;
    const message = `unknown field in ${title}; it is in ${minors.join(", ")}`;
    return { ...problem, message };
  }

  private problemsWithoutSchema({ node, apiVersion, kind }: ManifestObject): Problem[] {
    if (!node.isObject) {
      return [error([], "wrong-type", "must be an object with apiVersion and kind")];
    }
    if (!apiVersion && !kind) {
      const message = "has no apiVersion and no kind, so it is not a Kubernetes object";
      return this.ignoreUnknownKinds ? [] : [error([], "unknown-kind", message)];
    }
    if (!apiVersion || !kind) {
      const key = kind ? "apiVersion" : "kind";
      return [error([key], "required", "is required, and must be a string")];
    }
    if (`${apiVersion}${kind}`.includes("{{")) return [error(["kind"], "invalid", TEMPLATE_HINT)];
    const key = `${apiVersion} ${kind}`;
    const absence = this.absences.get(key) ?? explainAbsence(this.catalog, apiVersion, kind);
    this.absences.set(key, absence);
    const { code, field, message, suspect } = absence;
    const problem = error([field], code, message);
    if (code !== "unknown-kind" || !this.ignoreUnknownKinds) return [problem];
    return suspect ? [{ ...problem, severity: "warning" }] : [];
  }
}
