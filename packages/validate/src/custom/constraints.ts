import type { Branch, Checks, Json } from "@kindsmith/runtime/v1";
import type { PatternEngine } from "../engines.js";
import { Field, isNumeric, isObject } from "../field.js";
import { formatPath, type Problem } from "../problem.js";
import { Report } from "../report.js";
import { fitsInt64, hasType, reportNotAmong } from "../structure.js";
import { fitsFormat } from "./formats.js";
import { canonical, checkListType } from "./lists.js";

/** Checks OpenAPI's conditions on a value. Each applies to the JSON type that it is made for. */
export class Constraints {
  /** The problems after which the server runs no CEL rule. */
  readonly blocking = new Set<Problem>();

  constructor(private readonly re2: PatternEngine | undefined) {}

  check(field: Field, checks: Checks): void {
    const { value } = field;
    if (isNumeric(value)) checkNumber(field, value, checks);
    else if (typeof value === "string") {
      const bounded = checks.minLength !== undefined || checks.maxLength !== undefined;
      if (bounded)
        this.checkSize(
          field,
          characterCount(value),
          "character",
          checks.minLength,
          checks.maxLength,
        );
      if (checks.pattern) this.checkPattern(field, checks.pattern);
    } else if (Array.isArray(value)) {
      this.checkSize(field, value.length, "item", checks.minItems, checks.maxItems);
      if (checks.uniqueItems) checkListType(field, { type: "array", listType: "set" });
    } else if (isObject(value)) {
      this.checkSize(field, field.keys.length, "field", checks.minProperties, checks.maxProperties);
    }
    if (checks.allOf) for (const branch of checks.allOf) this.checkBranch(field, branch);
    if (checks.anyOf) this.checkAlternatives(field, checks.anyOf, false);
    if (checks.oneOf) this.checkAlternatives(field, checks.oneOf, true);
    if (checks.not && this.faultsOf(field, checks.not)?.length === 0) {
      const names = checks.not.required?.join(" together with ");
      field.fail(names ? `must not have ${names}` : "has a form that its schema rules out");
    }
  }

  checkEnum(field: Field, values: Json[] | undefined): void {
    if (!values || isAmong(field.value, values)) return;
    const listed = values.includes(null) ? values.filter((each) => each !== null) : values;
    this.block(field, () => reportNotAmong(field, listed));
  }

  checkFormat(field: Field, format: string | undefined): void {
    if (!format || fitsFormat(field.value, format)) return;
    // Older servers ignore Kubernetes' own formats.
    if (field.report.minor < 35 && /^k8s/.test(format)) return;
    this.block(field, () => field.fail(`must have the format ${format}`));
  }

  private checkSize(field: Field, size: number, unit: string, least = 0, most = size): void {
    if (size >= least && size <= most) return;
    const count = (limit: number) => `${limit} ${unit}${limit === 1 ? "" : "s"}`;
    if (size < least) field.fail(`must have at least ${count(least)}`);
    if (size > most) this.block(field, () => field.fail(`must have at most ${count(most)}`));
  }

  private block({ report: { problems } }: Field, report: () => void): void {
    const start = problems.length;
    report();
    for (const problem of problems.slice(start)) this.blocking.add(problem);
  }

  private checkPattern(field: Field, pattern: string): void {
    let reason = "no RE2 engine; use the /validate of the kind's package";
    try {
      if (this.re2?.test(pattern, field.text) === false) field.fail(`must match ${pattern}`);
      if (this.re2) return;
    } catch (error) {
      reason = (error as Error).message;
    }
    field.warn(`not checked: the pattern ${pattern} (${reason})`, "not-checked");
  }

  private checkBranch(field: Field, branch: Branch): void {
    if (field.value === undefined) return;
    this.checkEnum(field, branch.enum);
    if (field.value === null) return;
    if (branch.type && !hasType(field.value, branch.type)) {
      field.fail(`must have the type ${branch.type}`);
    }
    this.checkFormat(field, branch.format);
    for (const name of isObject(field.value) ? (branch.required ?? []) : []) {
      if (field.get(name).value === undefined) field.get(name).missing();
    }
    for (const [name, property] of Object.entries(branch.properties ?? {})) {
      this.checkBranch(field.get(name), property);
    }
    if (branch.items && Array.isArray(field.value)) {
      for (const item of field.members()) this.checkBranch(item, branch.items);
    }
    this.check(field, branch);
  }

  /** Why a value does not fit a branch. Undefined when that cannot be told, which is reported. */
  private faultsOf(field: Field, branch: Branch): string[] | undefined {
    const trial = new Field(field.value, new Report(field.report.minor));
    this.checkBranch(trial, branch);
    const { problems } = trial.report;
    const errors = problems.filter(({ severity }) => severity === "error");
    if (errors.length > 0 || problems.length === 0) {
      return errors.map(({ steps, message }) => `${formatPath(steps) || "it"} ${message}`);
    }
    for (const { message } of problems) field.warn(message, "not-checked");
    return undefined;
  }

  private checkAlternatives(field: Field, branches: Branch[], exclusive: boolean): void {
    const faults = branches.map((branch) => this.faultsOf(field, branch));
    const fitting = branches.filter((_, index) => faults[index]?.length === 0);
    if (faults.every((each) => each?.length)) {
      const reasons = new Set(faults.map((each) => each?.[0]));
      field.fail(`fits none of its alternatives: ${[...reasons].join(", or ")}`);
    } else if (exclusive && fitting.length > 1) {
      const names = fitting.flatMap((branch) => branch.required ?? []).join(", ");
      field.fail(`must fit one alternative, but fits ${fitting.length}${names && `: ${names}`}`);
    }
  }
}

/** The server keeps each bound as a float, and compares an integer with that exactly. */
function checkNumber(field: Field, value: number | bigint, checks: Checks): void {
  const [minimum, maximum] = [Number(checks.minimum), Number(checks.maximum)];
  const shown = (bound: number) => (Number.isInteger(bound) ? BigInt(bound) : bound);
  const isWhole = Number.isInteger(Number(value));
  if (checks.exclusiveMinimum ? value <= minimum : value < minimum) {
    field.fail(`must be ${checks.exclusiveMinimum ? "more than" : "at least"} ${shown(minimum)}`);
  }
  if (checks.exclusiveMaximum ? value >= maximum : value > maximum) {
    field.fail(`must be ${checks.exclusiveMaximum ? "less than" : "at most"} ${shown(maximum)}`);
  } else if (maximum >= 2 ** 63 && isWhole && fitsInt64(value) && value > -(2 ** 63)) {
    field.fail(
      `is refused by a server on amd64, where the maximum ${checks.maximum} overflows; remove that maximum from the CRD`,
    );
  }
  const step = Number(checks.multipleOf);
  if (step) {
    const times = Number(value) / step;
    const fits =
      isWhole && Number.isInteger(step)
        ? BigInt(value) % BigInt(step) === 0n
        : Math.abs(times - Math.round(times)) <= Math.abs(times) * 1e-9;
    if (!fits) field.fail(`must be a multiple of ${shown(step)}`);
  }
}

const characterCount = (text: string) => (/[\ud800-\udbff]/.test(text) ? [...text] : text).length;

const allowedValues = new WeakMap<Json[], Set<string>>();

function isAmong(value: unknown, values: Json[]): boolean {
  if (typeof value === "string" && values.length < 16) return values.includes(value);
  let allowed = allowedValues.get(values);
  if (!allowed) {
    // The server finds null in no enum, even in one that lists it.
    allowed = new Set(values.filter((each) => each !== null).map(canonical));
    allowedValues.set(values, allowed);
  }
  // It also converts a number to each entry's type, so 1.5 passes for 1.
  const whole = typeof value === "number" && allowed.has(String(Math.trunc(value)));
  return whole || allowed.has(canonical(value));
}
