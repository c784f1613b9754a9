import type { Rule, Schema } from "@kindsmith/runtime/v1";
import { Environment, Optional } from "@marcbachmann/cel-js";
import type { RuleResult } from "../engines.js";
import { FUNCTIONS } from "./functions.js";
import { translate } from "./translate.js";
import { celValue, Opaque, RuleError } from "./values.js";

interface Program {
  /** Whether it compares with the stored object. */
  usesOldSelf: boolean;
  run(self: unknown): unknown;
}

/** The library's errors that the server has too, and for which it refuses an object. */
const RUN_TIME_ERROR =
  /^(no_such_key|index_out_of_\w+|\w+_by_zero|numeric_overflow|\w+_conversion_error|optional_value_missing)$/;

let environment: Environment | undefined;
const programs = new WeakMap<Rule, Map<string, Program>>();

function compile(source: string): Program {
  environment ??= new Environment({
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
  })
    .registerType("Opaque", Opaque)
    .registerVariable("self", "dyn")
    .registerVariable("oldSelf", "optional<dyn>")
    .registerFunction("kubernetes(string, dyn): dyn", (name: string, args: unknown[]) =>
      FUNCTIONS.get(name)?.(...(args as never[])),
    );
  const { text, usesOldSelf } = translate(environment.parse(source).ast);
  const run = environment.parse(text);
  return { usesOldSelf, run: (self) => run({ self, oldSelf: Optional.none() }) };
}

function programOf(rule: Rule, source: string): Program {
  const compiled = programs.get(rule) ?? new Map<string, Program>();
  const program = compiled.get(source) ?? compile(source);
  programs.set(rule, compiled.set(source, program));
  return program;
}

export function evaluateRule(rule: Rule, value: unknown, schema: Schema): RuleResult {
  try {
    const program = programOf(rule, rule.rule);
    // A rule about a change does not apply to a new object.
    if (program.usesOldSelf && !rule.optionalOldSelf) return { outcome: "passed" };
    const self = celValue(value, schema);
    const result = program.run(self);
    if (result === true) return { outcome: "passed" };
    if (result === false) return { outcome: "failed", message: messageOf(rule, self) };
    return { outcome: "not-checked", reason: "its result is not true or false" };
  } catch (error) {
    const { code = "", message, summary = message } = error as Record<string, string>;
    if (error instanceof RuleError || RUN_TIME_ERROR.test(code)) {
      return { outcome: "failed", message: `${summary}, in the rule: ${plainMessage(rule)}` };
    }
    return { outcome: "not-checked", reason: String(summary) };
  }
}

const plainMessage = (rule: Rule) => (rule.message ?? rule.rule).trim();

function messageOf(rule: Rule, self: unknown): string {
  try {
    const made = rule.messageExpression && programOf(rule, rule.messageExpression).run(self);
    if (typeof made === "string" && made.trim() && !made.includes("\n")) return made.trim();
  } catch {
    // As on the server, a message that cannot be computed gives way to the plain one.
  }
  return rule.message ? plainMessage(rule) : `fails the rule ${plainMessage(rule)}`;
}
