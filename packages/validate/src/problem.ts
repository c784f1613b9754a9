/** A key, or an index into a list. */
export type Step = string | number;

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
   */
  code: string;
  message: string;
}

export type ProblemCode = "unknown-field" | "wrong-type" | "required" | "invalid" | "not-checked";

/** Writes keys and indexes as a problem's `path`, as in `metadata.labels["a.io/b"]`. */
export function formatPath(steps: readonly Step[]): string {
  return steps
    .map((step, index) => {
      if (typeof step === "number" || !/^[\w$-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}
