import type { Api, Branch, Checks, Field, Json, Shape } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { TreeField, TreeRule } from "../../shared/pages";

type Fact = [label: string, value: string];

const SCALAR_NAMES: Record<string, string> = {
  time: "Time",
  "micro-time": "MicroTime",
  quantity: "Quantity",
  "int-or-string": "integer | string",
};

const LIMITS = {
  minLength: "Min length",
  maxLength: "Max length",
  minItems: "Min items",
  maxItems: "Max items",
  minProperties: "Min keys",
  maxProperties: "Max keys",
  multipleOf: "Multiple of",
  uniqueItems: "Unique items",
  pattern: "Pattern",
} as const;

const ALTERNATIVES = { oneOf: "Exactly one of", anyOf: "Any of", allOf: "All of" } as const;

/** A field's type in a few characters. Without `api`, every object type is called `object`. */
export function typeLabel(shape: Shape, api?: Api): string {
  if (shape.type === "ref") {
    const type = api && typeOf(api, shape.id);
    // A CRD's nested types have made-up names, which only repeat the path.
    return type && !type.custom ? type.name : "object";
  }
  if (shape.type === "map") {
    return shape.values.type === "any" ? "object" : `map<${typeLabel(shape.values, api)}>`;
  }
  if (shape.type !== "array") return SCALAR_NAMES[shape.type] ?? shape.type;
  const items = typeLabel(shape.items, api);
  return shape.items.type === "int-or-string" ? `(${items})[]` : `${items}[]`;
}

/** A value as a manifest has it, in quotes only where it would otherwise be unclear. */
export function valueLabel(value: Json): string {
  return typeof value === "string" && value.trim() === value && value
    ? value
    : stringifyJson(value);
}

/** A field's default and constraints, its items' included. */
export function factsOf(field: Field): Fact[] {
  const patch = field.patchMergeKey ? ` by ${field.patchMergeKey}` : "";
  return [
    ...shapeFacts(field.shape),
    ...(field.patchStrategy ? [["Patch", field.patchStrategy + patch] satisfies Fact] : []),
  ];
}

function innerOf(shape: Shape): Shape | undefined {
  return shape.type === "array" ? shape.items : shape.type === "map" ? shape.values : undefined;
}

function shapeFacts(shape: Shape): Fact[] {
  const facts: Fact[] = [];
  if (shape.default !== undefined) facts.push(["Default", stringifyJson(shape.default)]);
  if (shape.format) facts.push(["Format", shape.format]);
  if (shape.nullable) facts.push(["Nullable", "true"]);
  facts.push(...checkFacts(shape.checks));
  if (shape.type === "array" && shape.listType) {
    const keys = shape.mapKeys ? ` by ${shape.mapKeys.join(", ")}` : "";
    facts.push(["List type", shape.listType + keys]);
  }
  if (shape.type === "map" && shape.mapType) facts.push(["Map type", shape.mapType]);
  const inner = innerOf(shape);
  const each = shape.type === "array" ? "Item" : "Value";
  for (const [label, value] of inner ? shapeFacts(inner) : []) {
    facts.push([`${each} ${label.toLowerCase()}`, value]);
  }
  return facts;
}

export function checkFacts(checks: Checks = {}): Fact[] {
  const facts: Fact[] = [];
  if (checks.minimum !== undefined) {
    facts.push([checks.exclusiveMinimum ? "Above" : "Minimum", String(checks.minimum)]);
  }
  if (checks.maximum !== undefined) {
    facts.push([checks.exclusiveMaximum ? "Below" : "Maximum", String(checks.maximum)]);
  }
  for (const [key, label] of Object.entries(LIMITS)) {
    const value = checks[key as keyof typeof LIMITS];
    if (value !== undefined) facts.push([label, String(value)]);
  }
  for (const [key, label] of Object.entries(ALTERNATIVES)) {
    const branches = checks[key as keyof typeof ALTERNATIVES];
    if (branches) facts.push([label, branches.map(branchText).join(" | ")]);
  }
  if (checks.not) facts.push(["Not", branchText(checks.not)]);
  return facts;
}

function branchText(branch: Branch): string {
  const onlyRequired = Object.keys(branch).length === 1 && branch.required;
  return onlyRequired ? onlyRequired.join(" + ") : stringifyJson(branch);
}

export function checkRules(checks: Checks = {}): TreeRule[] {
  return (checks.rules ?? []).map(({ rule, message, messageExpression }) => ({
    rule: rule.trim(),
    message,
    messageExpression: messageExpression?.trim(),
  }));
}

/** What a list or a map holds. */
export function memberOf({ type }: Shape): TreeField["holds"] {
  return type === "array" ? "item" : type === "map" ? "value" : undefined;
}

/** The CEL rules on a value and on its items. */
export function rulesOf(shape: Shape): TreeRule[] {
  const inner = innerOf(shape);
  const onEach = (inner ? rulesOf(inner) : []).map((rule) => ({ ...rule, each: memberOf(shape) }));
  return [...checkRules(shape.checks), ...onEach];
}
