import type { PathStep as Step } from "@kindsmith/runtime/internal";

export { formatPath } from "@kindsmith/runtime/internal";
export type { Step };

/** Something that the API server would refuse, or that is worth knowing though it would not. */
export interface Problem {
  /** The field, as in `spec.containers[0].image`. Empty for the object as a whole. */
  path: string;
  /** The same path as keys and indexes. */
  steps: Step[];
  /** The server refuses an object with an `error`. A `warning` alone does not make it invalid. */
  severity: "error" | "warning";
  /**
   * One of these, to which a later release may add:
   * - `unknown-field`: the type has no such field.
   * - `wrong-type`: the value cannot be read as the field's type.
   * - `required`: a value is missing.
   * - `invalid`: a value breaks a rule.
   * - `not-checked`: a pattern or a CEL rule could not be evaluated. Always a warning.
   * - `immutable`: an update changes what cannot be changed.
   *
   * These are always warnings, of the sort that the server sends with its answer:
   * - `deprecated-field`, `deprecated-annotation`, `deprecated-label`: it is on its way out.
   * - `duplicate-entry`: a list item repeats, hides or overlaps another.
   * - `no-effect`: the value is ignored, or selects nothing.
   * - `suspicious-value`: the value is unlikely to do what was meant.
   */
  code: string;
  message: string;
}

export type ProblemCode =
  | "unknown-field"
  | "wrong-type"
  | "required"
  | "invalid"
  | "not-checked"
  | "immutable"
  | "deprecated-field"
  | "deprecated-annotation"
  | "deprecated-label"
  | "duplicate-entry"
  | "no-effect"
  | "suspicious-value";
