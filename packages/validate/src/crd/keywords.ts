// The keys of a schema. The server's own description of a CRD says nothing of what is under `items`
// and `additionalProperties`, so their types are checked here.
import { COMBINATIONS, FLAGS, NUMBER_BOUNDS, SIZE_BOUNDS } from "@kindsmith/runtime/internal";
import type { Schema } from "@kindsmith/runtime/v1";
import { type Field, isObject } from "../field.js";
import { checkType, deservesHint } from "../structure.js";
import { didYouMean } from "../suggest.js";

export const PRESERVE = "x-kubernetes-preserve-unknown-fields";
export const EMBEDDED = "x-kubernetes-embedded-resource";
export const INT_OR_STRING = "x-kubernetes-int-or-string";
export const LIST_TYPE = "x-kubernetes-list-type";
export const MAP_KEYS = "x-kubernetes-list-map-keys";
export const MAP_TYPE = "x-kubernetes-map-type";
export const RULES = "x-kubernetes-validations";
export { COMBINATIONS };

type Table = ReadonlyMap<string, Schema["type"]>;

const table = (names: Partial<Record<Schema["type"], string>>): Table =>
  new Map(
    Object.entries(names).flatMap(([type, keys]) =>
      keys.split(" ").map((key) => [key, type as Schema["type"]] as const),
    ),
  );

export const SCHEMA_KEYS = table({
  string: `$ref $schema id description format pattern title type ${LIST_TYPE} ${MAP_TYPE}`,
  boolean: `${FLAGS.join(" ")} nullable ${PRESERVE} ${EMBEDDED} ${INT_OR_STRING}`,
  integer: SIZE_BOUNDS.join(" "),
  number: NUMBER_BOUNDS.join(" "),
  array: `allOf anyOf oneOf enum required ${MAP_KEYS} ${RULES}`,
  object: "definitions dependencies externalDocs not patternProperties properties",
  any: "additionalItems additionalProperties default example items",
});

const RULE_KEYS = table({
  string: "rule message messageExpression reason fieldPath",
  boolean: "optionalOldSelf",
});

function checkKeys(object: Field, keys: Table, what: string): void {
  for (const member of object.members()) {
    const key = member.key as string;
    const type = keys.get(key);
    if (type) {
      if (member.present) checkType(member, type);
    } else {
      const hint = deservesHint(member) ? didYouMean(key, keys.keys()) : "";
      member.warn(`is no key of ${what}, so it has no effect${hint}`, "unknown-field");
    }
  }
}

/** Whether the value is a schema at all. */
export function checkKeywords(schema: Field): boolean {
  if (schema.value === null) schema.value = {};
  if (!checkType(schema, "object")) return false;
  checkKeys(schema, SCHEMA_KEYS, "a schema");
  for (const name of [...itemsOf(schema, "required"), ...itemsOf(schema, MAP_KEYS)]) {
    if (name.present) checkType(name, "string");
  }
  for (const rule of itemsOf(schema, RULES)) {
    if (rule.present && checkType(rule, "object")) checkKeys(rule, RULE_KEYS, "a rule");
  }
  return true;
}

/** The items of a key that should hold a list. */
export function itemsOf(holder: Field, key: string): Field[] {
  const { value } = holder;
  return isObject(value) && Array.isArray(value[key]) ? holder.get(key).members() : [];
}

export function propertiesOf(schema: Field): Field[] {
  const properties = schema.get("properties");
  return isObject(properties.value) ? properties.members() : [];
}

/** The schemas under `allOf`, `anyOf`, `oneOf` and `not`. */
export function branchesOf(schema: Field): Field[] {
  const branches = COMBINATIONS.flatMap((key) => itemsOf(schema, key));
  return schema.get("not").present ? [...branches, schema.get("not")] : branches;
}

/** The schema of a list's items or of a map's values. */
export function membersSchema(schema: Field): Field | undefined {
  const members = schema.get(
    schema.get("type").value === "array" ? "items" : "additionalProperties",
  );
  return isObject(members.value) ? members : undefined;
}
