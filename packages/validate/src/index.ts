/**
 * Checks Kubernetes objects offline, as the API server does when they are created or updated.
 *
 * @module
 */
import { type ModelClass, typeInfo } from "@kindsmith/runtime/v1";
import { newerProblems } from "./built-in/newer/index.js";
import { readBuiltIn } from "./built-in/read.js";
import { redact } from "./built-in/redact.js";
import { judgeUpdate } from "./built-in/updates/index.js";
import { readCustom } from "./custom/read.js";
import type { Engines } from "./engines.js";
import { Field, isObject } from "./field.js";
import type { Problem } from "./problem.js";
import { Report } from "./report.js";
import { checkType } from "./structure.js";

export { type ServerFacts, serverFactsAt } from "./built-in/field-facts.js";
export type { Engines } from "./engines.js";
export { formatPath, type Problem, type Step } from "./problem.js";
export { nearest } from "./suggest.js";

export interface ValidateOptions {
  /**
   * The server's minor, as in `1.34`, for the rules that came later than 1.30. By default that of
   * the kind's class. For an earlier minor, breaking a rule that came by 1.34 is a warning.
   */
  kubernetes?: string;
  /** The value was read from a manifest, where client-node's names, such as `_from`, are unknown. */
  manifest?: boolean;
  /**
   * Check a custom resource's `status` in full. By default only its unknown fields count when
   * the CRD has the `status` subresource, because the server then discards it on creation.
   */
  status?: boolean;
  /**
   * The object as the server has it now. With it, the value is judged as an update of that object
   * and not as a new one. What is wrong with `old` itself is not reported.
   */
  old?: unknown;
}

/**
 * Lists what is wrong with a value: wire JSON, a literal or an instance of the model. The server
 * would refuse it if any problem is an `error`. The value is not changed.
 */
export type Validator = (model: ModelClass, value: unknown, options?: ValidateOptions) => Problem[];

/** A validator that uses the given engines for custom resources' patterns and CEL rules. */
export function createValidator(engines: Engines): Validator {
  return (model, value, options = {}) => {
    const type = typeInfo(model);
    const { custom, name } = type;
    const { kubernetes = type.kubernetes, manifest = false, status } = options;
    const report = new Report(minorOf(kubernetes));
    const root = new Field(value, report);
    const schema = { type: "object", model } as const;
    const old = options.old ?? undefined;
    if (old !== undefined && !isObject(old)) throw new TypeError("old must be an object");
    if (!checkType(root, "object")) return report.problems;
    if (custom) {
      readCustom(root, schema, engines, { aliases: !manifest, status, old });
      return report.problems;
    }
    if (old) {
      report.old = new Field(old, new Report(report.minor));
      readBuiltIn(report.old, schema, !manifest, false);
    }
    readBuiltIn(root, schema, !manifest, true);
    const context = { minor: report.minor, old: report.old?.value, problems: report.problems };
    for (const { steps, code, message, severity } of [
      ...((type.kind && engines.crd?.check(type.kind.kind, root.value, context)) ?? []),
      ...newerProblems(model, root.value, context),
    ]) {
      report.add(steps, code, message, severity);
    }
    if (report.old) judgeUpdate(root, report.old, type, value);
    return name === "V1Secret" || name === "V1SecretList"
      ? report.problems.map(redact)
      : report.problems;
  };
}

function minorOf(kubernetes: string | undefined): number {
  if (kubernetes === undefined) return 0;
  const minor = typeof kubernetes === "string" && /^v?1\.(\d+)/.exec(kubernetes)?.[1];
  if (!minor) throw new TypeError('kubernetes must be a minor in quotes, such as "1.34"');
  return Number(minor);
}

/**
 * Lists what the API server would object to in a value.
 *
 * Import it from the package that has your kinds, where it comes with the engines that their
 * patterns and CEL rules need. Imported from `@kindsmith/validate`, it is for built-in kinds.
 */
export const validate: Validator = /* @__PURE__ */ createValidator({});
