// A default must be a value that its own schema takes, CEL rules and all.
import { type Branch, model, type Schema, stringifyJson } from "@kindsmith/runtime/v1";
import { cel } from "../cel.js";
import { type Field, isObject } from "../field.js";
import { createValidator } from "../index.js";
import { re2 } from "../re2.js";
import {
  EMBEDDED,
  itemsOf,
  LIST_TYPE,
  MAP_KEYS,
  membersSchema,
  PRESERVE,
  propertiesOf,
  RULES,
} from "./keywords.js";
import type { Marks } from "./survey.js";

const validate = createValidator({ cel, re2 });

/** Schemas with a right default. CRDs repeat them, and building a validator takes longer than a text. */
const faultless = new Set<string>();
const MAX_REMEMBERED = 1000;
const MAX_REMEMBERED_LENGTH = 10_000;

export function checkDefaults(root: Field, withDefaults: Marks): void {
  const { problems } = root.report;
  const check = (schema: Field) => {
    const fallback = schema.get("default");
    if (!fallback.present) return;
    // Only the root and metadata are judged by where they stand.
    const isSpecial = schema === root || schema.key === "metadata";
    const text = isSpecial ? "" : stringifyJson({ ...(schema.value as object), description: "" });
    if (faultless.has(text)) return;
    const known = problems.length;
    checkDefault(fallback, schemaOf(schema, false, schema === root));
    checkNulls(fallback, schema);
    if (isSpecial || problems.length > known || text.length > MAX_REMEMBERED_LENGTH) return;
    if (faultless.size >= MAX_REMEMBERED) faultless.clear();
    faultless.add(text);
  };
  // The server does not look at the defaults within a map's values.
  const visit = (schema: Field) => {
    if (!withDefaults.isAtOrWithin(schema)) return;
    if (withDefaults.isAt(schema)) check(schema);
    for (const property of propertiesOf(schema)) visit(property);
    visit(schema.get("items"));
  };
  visit(root);
}

/** The server drops a null from an object that it is sent, but not from a default. */
function checkNulls(value: Field, schema: Field): void {
  if (value.value === null && schema.get("type").filled && !schema.get("nullable").filled) {
    value.fail("must not be null, unless its schema is nullable");
  }
  for (const member of value.members()) {
    const inner = membersSchema(schema) ?? schema.get("properties", member.key as string);
    if (inner.present) checkNulls(member, inner);
  }
}

function checkDefault(fallback: Field, schema: Schema): void {
  const Holder = model("Default", () => ({ value: schema }), { custom: true });
  const value = { value: fallback.value };
  const errorsOf = (options: { old?: unknown }) =>
    validate(Holder, value, { manifest: true, ...options }).filter(
      (each) => each.severity === "error",
    );
  let errors = errorsOf({});
  // A rule about a change must let the default stay as it is.
  const mayHaveRules = schema.checks?.rules || typeof fallback.value === "object";
  if (errors.length === 0 && mayHaveRules) errors = errorsOf({ old: value });
  for (const { steps, code, message } of errors) {
    // The server does not look for repeated items in a default.
    if (message.startsWith("must be unique")) continue;
    fallback.report.add([...fallback.steps, ...steps.slice(1)], code, message, "error");
  }
}

const ANY: Schema = { type: "any", nullable: true };

/** Describes a schema to the validator. Inner defaults are left out, as the server fills in none here. */
function schemaOf(schema: Field, inherited: boolean, isRoot = false): Schema {
  const {
    type,
    format,
    enum: values,
    required = [],
    properties,
    items,
    ...checks
  } = schema.value as Branch;
  const rules = itemsOf(schema, RULES).map(({ value }) => value as { rule: string });
  const isOpen = inherited || schema.get(PRESERVE).filled;
  const common = {
    format,
    enum: values?.length ? values : undefined,
    nullable: schema.get("nullable").filled,
    checks: {
      ...checks,
      allOf: [...(checks.allOf ?? []), { required }],
      rules: rules.length > 0 ? rules : undefined,
    },
  };
  const members = membersSchema(schema);
  if (type === "array") {
    const listType = schema.get(LIST_TYPE).value as Schema["listType"];
    const mapKeys = itemsOf(schema, MAP_KEYS).map(({ text }) => text);
    return { ...common, type, listType, mapKeys, items: members ? schemaOf(members, isOpen) : ANY };
  }
  if (type !== "object") return { ...common, type: (type || "any") as Schema["type"] };
  if (members) return { ...common, type: "map", items: schemaOf(members, false) };
  const embedded = isRoot || schema.get(EMBEDDED).filled;
  const fields = () => ({
    ...Object.fromEntries(
      propertiesOf(schema).map((each) => [
        each.key,
        isObject(each.value) ? schemaOf(each, false) : ANY,
      ]),
    ),
    ...(embedded && { apiVersion: NAME, kind: NAME, metadata: ANY }),
  });
  const isMetadata = schema.key === "metadata" && schema.parent?.parent?.get(EMBEDDED).filled;
  const open = isOpen || isMetadata || schema.get("additionalProperties").filled;
  return { ...common, type, model: model("Default", fields, { custom: true, open, embedded }) };
}

const NAME: Schema = { type: "string", required: true };
