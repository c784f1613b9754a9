import type { Api, Branch, Json, Kind } from "@kindsmith/core/model/api";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { type ModelClass, model, type Schema } from "@kindsmith/runtime/v1";
import { createValidator, type Problem } from "@kindsmith/validate";
import { cel } from "@kindsmith/validate/cel";
import type { RuleEngine } from "@kindsmith/validate/internal";
import { re2 } from "@kindsmith/validate/re2";
import { same } from "../canonical.js";
import { valueAt } from "./places.js";

/** An object to create, or to put in the place of a stored one. */
export interface Write {
  object: Json;
  stored?: Json;
}

/** Why an API refuses a write, or why the validator cannot say that it does not. */
export interface Fault extends Pick<Problem, "steps" | "code"> {
  /** The text of the rule that fails. */
  rule?: string;
}

const RULE_MARK = "\0";

/** Reports a failed rule by its text, which a message need not show. */
const namingRules: RuleEngine = {
  evaluate(rule, ...rest) {
    const result = cel.evaluate(rule, ...rest);
    return result.outcome === "failed" ? { ...result, message: RULE_MARK + rule.rule } : result;
  },
};

const validate = createValidator({ cel: namingRules, re2 });

/** Gives an API's verdicts on writes. */
export class Judge {
  private readonly classOf: (id: string) => ModelClass;

  constructor(api: Api) {
    this.classOf = modelClasses(api);
  }

  faults(kind: Kind, { object, stored }: Write): Fault[] {
    const [status, storedStatus] = [object, stored].map((each) => valueAt(each, ["status"]));
    const setsStatus =
      kind.resource?.subresources.includes("status") && !same(status, storedStatus);
    const check = (value: Json, old?: Json, status?: boolean) =>
      validate(this.classOf(kind.type), value, { manifest: true, old, status });
    const problems = check(object, stored);
    // A status is written in a request of its own, once the object is there.
    if (setsStatus) {
      const before = { ...(object as object), status: storedStatus } as Json;
      problems.push(...check(object, before, true));
    }
    return problems
      .filter(({ severity, code }) => severity === "error" || code === "not-checked")
      .map(({ steps, code, message }) => ({
        steps,
        code,
        rule: message.startsWith(RULE_MARK) ? message.slice(1) : undefined,
      }));
  }
}

const holders = new WeakMap<Branch, ModelClass>();

/** Whether a value meets some conditions, whatever its type. */
export function meets(value: Json, conditions: Branch): boolean {
  let holder = holders.get(conditions);
  if (!holder) {
    const schema: Schema = { type: "any", checks: { allOf: [conditions] } };
    holder = model("Holder", () => ({ value: schema }), { custom: true });
    holders.set(conditions, holder);
  }
  return validate(holder, { value }).length === 0;
}
