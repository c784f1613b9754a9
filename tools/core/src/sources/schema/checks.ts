import { COMBINATIONS, FLAGS, NUMBER_BOUNDS, SIZE_BOUNDS } from "@kindsmith/runtime/internal";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Branch, Checks, Json, Rule } from "../../model/api.js";
import { compact } from "../../model/compact.js";
import type { Node } from "../io/node.js";

const RULES = "x-kubernetes-validations";
const KEYWORDS = new Set<string>([
  ...NUMBER_BOUNDS,
  ...SIZE_BOUNDS,
  ...FLAGS,
  ...COMBINATIONS,
  "pattern",
  "not",
  RULES,
]);

/** Reads the keywords of a schema that only constrain a value. */
export function readChecks(schema: Node): Checks | undefined {
  const raw = schema.object();
  if (!hasKeyword(raw)) return undefined;
  const checks: Checks = {};
  if (raw.pattern) checks.pattern = schema.get("pattern").string();
  for (const key of NUMBER_BOUNDS)
    if (raw[key] != null) checks[key] = schema.get(key).exactNumber();
  for (const key of SIZE_BOUNDS) if (raw[key] != null) checks[key] = schema.get(key).number();
  for (const key of FLAGS) if (raw[key] && schema.get(key).flag()) checks[key] = true;
  const rules = schema.get(RULES).items();
  if (rules.length > 0) checks.rules = rules.map(readRule);
  for (const key of COMBINATIONS) {
    const branches = raw[key] ? schema.get(key).items().map(readBranch) : [];
    if (branches.length > 0 && !onlySaysIntOrString(branches)) checks[key] = branches;
  }
  if (raw.not) checks.not = readBranch(schema.get("not"));
  return Object.keys(checks).length > 0 ? checks : undefined;
}

function hasKeyword(schema: object): boolean {
  for (const key in schema) if (KEYWORDS.has(key)) return true;
  return false;
}

export function readEnum(schema: Node): Json[] | undefined {
  const values = schema.find("enum")?.items();
  if (!values?.length) return undefined;
  const distinct = new Map<string, Json>();
  for (const value of values) {
    const json = value.json();
    distinct.set(stringifyJson(json), json);
  }
  return [...distinct.values()];
}

/** Reads a schema as conditions alone. */
export function readBranch(schema: Node): Branch {
  const properties = schema.get("properties").entries();
  const required = schema.get("required").strings().sort();
  const items = schema.get("items");
  return compact({
    type: schema.get("type").text(),
    format: schema.get("format").text(),
    enum: readEnum(schema),
    required: required.length > 0 ? required : undefined,
    properties:
      properties.length > 0
        ? Object.fromEntries(properties.map(([name, child]) => [name, readBranch(child)]))
        : undefined,
    items: items.present ? readBranch(items) : undefined,
    ...readChecks(schema),
  });
}

function readRule(rule: Node): Rule {
  return compact({
    rule: rule.get("rule").string(),
    message: rule.get("message").text(),
    messageExpression: rule.get("messageExpression").text(),
    reason: rule.get("reason").text(),
    fieldPath: rule.get("fieldPath").text(),
    optionalOldSelf: rule.get("optionalOldSelf").flag(),
  });
}

/** The `anyOf` that goes with `x-kubernetes-int-or-string` adds nothing to it. */
function onlySaysIntOrString(branches: Branch[]): boolean {
  return stringifyJson(branches) === '[{"type":"integer"},{"type":"string"}]';
}
