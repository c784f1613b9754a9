/**
 * Checks Kubernetes objects offline, as the API server does when they are created.
 *
 * @module
 */
import { type ModelClass, typeInfo } from "@kindsmith/runtime/v1";
import { readBuiltIn } from "./built-in/read.js";
import { CustomReader } from "./custom/read.js";
import type { Engines } from "./engines.js";
import { Field, Report } from "./field.js";
import type { Problem } from "./problem.js";
import { checkType } from "./structure.js";

export type { Engines } from "./engines.js";
export { formatPath, type Problem, type ProblemCode } from "./problem.js";
export { nearest } from "./suggest.js";

export interface ValidateOptions {
  /** The value was read from a manifest, where client-node's names, such as `_from`, are unknown. */
  manifest?: boolean;
  /**
   * Check a custom resource's `status` in full. By default only its unknown fields count, because
   * the server discards it on creation when the CRD has the `status` subresource.
   */
  status?: boolean;
}

/**
 * Lists what is wrong with a value: wire JSON, a literal or an instance of the model. The server
 * would refuse it if any problem is an `error`. The value is not changed.
 */
export type Validator = (model: ModelClass, value: unknown, options?: ValidateOptions) => Problem[];

/** A validator that uses the given engines for custom resources' patterns and CEL rules. */
export function createValidator(engines: Engines): Validator {
  return (model, value, { manifest = false, status = false } = {}) => {
    const root = new Field(value, new Report());
    const schema = { type: "object", model } as const;
    if (checkType(root, "object")) {
      if (typeInfo(model).custom) new CustomReader(engines, !manifest, status).read(root, schema);
      else readBuiltIn(root, schema, !manifest, true);
    }
    return root.report.problems;
  };
}

/** A validator without engines, which is all that built-in kinds need. */
export const validate: Validator = /* @__PURE__ */ createValidator({});
