import { isObject } from "@kindsmith/runtime/internal";
import type { ProblemCode, Step } from "./problem.js";
import { type Sink, strictSince } from "./report.js";

export { isObject };

/** An integer past 2^53 is a `bigint`. */
export const isNumeric = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

/** What an object has under a key. Anything else has nothing. */
export const memberOf = (owner: unknown, key: string): unknown =>
  isObject(owner) && Object.hasOwn(owner, key) ? owner[key] : undefined;

/** Whether there is a value, and not one of Go's zero values, which the server takes for none. */
export const isNotZero = (value: unknown) => Boolean(Array.isArray(value) ? value.length : value);

/** A place in the object under validation. It may hold no value; reading it never throws. */
export class Field {
  readonly depth: number;

  constructor(
    public value: unknown,
    readonly report: Sink,
    readonly parent?: Field,
    readonly key?: Step,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  get steps(): Step[] {
    return this.parent ? [...this.parent.steps, this.key as Step] : [];
  }

  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Present and not one of Go's zero values, which the server cannot tell from absence. */
  get filled(): boolean {
    return isNotZero(this.value);
  }

  /** The string, or an empty one. */
  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  /** The nearest number, or NaN, with which every comparison is false. */
  get number(): number {
    return isNumeric(this.value) ? Number(this.value) : Number.NaN;
  }

  get keys(): string[] {
    return isObject(this.value) ? Object.keys(this.value) : [];
  }

  child(key: Step, value: unknown): Field {
    return new Field(value, this.report, this, key);
  }

  /** This field, for a rule that servers apply from the given minor on. */
  since(minor: number): Field {
    return new Field(this.value, strictSince(minor, this.report), this.parent, this.key);
  }

  /** The member at a path of keys. */
  get(key: string, second?: string, third?: string): Field {
    const found = new Field(memberOf(this.value, key), this.report, this, key);
    return second === undefined ? found : found.get(second, third);
  }

  /** A list's items or a map's values. */
  members(): Field[] {
    const { value } = this;
    if (Array.isArray(value)) return value.map((item, at) => this.child(at, item));
    return this.keys.map((key) => this.get(key));
  }

  fail(message: string, code: ProblemCode = "invalid"): undefined {
    this.report.add(this.steps, code, message, "error");
  }

  warn(message: string, code: ProblemCode = "invalid"): undefined {
    this.report.add(this.steps, code, message, "warning");
  }

  missing(reason?: string): undefined {
    this.fail(reason ? `is required ${reason}` : "is required", "required");
  }
}
