// Whether a schema is structural: it gives each field one type, and only adds conditions to that.
import { stringifyJson } from "@kindsmith/runtime/v1";
import { oneOf } from "../built-in/checks.js";
import { patternFault } from "../cel/check/constants.js";
import { canonical } from "../custom/lists.js";
import { type Field, isObject } from "../field.js";
import { hasType } from "../structure.js";
import {
  branchesOf,
  checkKeywords,
  EMBEDDED,
  INT_OR_STRING,
  itemsOf,
  LIST_TYPE,
  MAP_KEYS,
  MAP_TYPE,
  PRESERVE,
  propertiesOf,
  RULES,
} from "./keywords.js";
import { checkListType } from "./list-types.js";
import { isSamePlace } from "./same-place.js";
import type { Marks } from "./survey.js";

const TYPES = ["object", "array", "string", "integer", "number", "boolean"];
const SCALAR = /^(string|integer|number|boolean)$/;
const TYPE_HABITS = new Map(
  Object.entries({
    int: "integer",
    int32: "integer",
    int64: "integer",
    float: "number",
    double: "number",
    bool: "boolean",
    str: "string",
    list: "array",
    map: "object",
  }),
);

const UNSUPPORTED = new Map(
  Object.entries({
    $ref: "write the schema out in its place",
    $schema: "leave it out",
    id: "leave it out",
    definitions: "write each schema out where it is used",
    dependencies: "say it in a CEL rule",
    patternProperties: "use additionalProperties, and a CEL rule for the keys",
    additionalItems: "give all items one schema",
  }),
);

/** What only the schema outside `allOf`, `anyOf`, `oneOf` and `not` may say. */
const STRUCTURAL_KEYS = [
  ...["type", "additionalProperties", "default", "title", "description", "nullable"],
  ...[PRESERVE, EMBEDDED, INT_OR_STRING, LIST_TYPE, MAP_KEYS, MAP_TYPE, RULES],
];

const RESOURCE_FIELDS = new Map(
  Object.entries({ apiVersion: "string", kind: "string", metadata: "object" }),
);

/** Whether a key says anything. An empty `properties` says nothing, and an empty `default` does. */
function says(key: Field): boolean {
  if (/^(default|additional)/.test(key.key as string)) return key.present;
  return isObject(key.value) ? key.keys.length > 0 : key.filled;
}

/** @param notPlain the schemas that may be wrong wherever they stand */
export function checkStructure(root: Field, notPlain: Marks): void {
  checkSchemas(root, true, undefined, notPlain);
  if (root.get("nullable").filled)
    root.get("nullable").fail("must not be set on the whole resource");
  checkDeclared(root, root);
  const metadata = root.get("properties", "metadata");
  for (const key of metadata.members()) {
    const isExtra = !/^(type|default|properties)$/.test(key.key as string) && says(key);
    const extras = key.key === "properties" ? key.members() : isExtra ? [key] : [];
    for (const extra of extras.filter(
      (each) => isExtra || !/^(name|generateName)$/.test(each.key as string),
    )) {
      extra.fail("must be left out: of metadata, a schema may only describe name and generateName");
    }
  }
}

/** Whether a schema is in the apiVersion, kind or metadata of the root or of an embedded resource. */
type Within = "root" | "embedded" | undefined;

/** Checks a schema and all within it. */
function checkSchemas(schema: Field, isRoot: boolean, within: Within, notPlain: Marks): void {
  const mayBeWrong = isRoot || within !== undefined || notPlain.isAt(schema);
  if (!mayBeWrong && !notPlain.isAtOrWithin(schema)) return;
  if (mayBeWrong) {
    if (!checkAnySchema(schema)) return;
    checkOwnKeys(schema, isRoot, within);
  }
  const isResource = isRoot || schema.get(EMBEDDED).filled;
  for (const property of propertiesOf(schema)) {
    const wanted = isResource ? RESOURCE_FIELDS.get(property.key as string) : undefined;
    if (wanted && property.get("type").value !== wanted)
      property.get("type").fail(`must be ${wanted}`);
    const inner = within ?? (wanted ? (isRoot ? "root" : "embedded") : undefined);
    checkSchemas(property, false, inner, notPlain);
  }
  for (const members of [schema.get("items"), schema.get("additionalProperties")]) {
    if (isObject(members.value)) checkSchemas(members, false, within, notPlain);
  }
  if (mayBeWrong) checkBranches(schema);
}

function checkOwnKeys(schema: Field, isRoot: boolean, within: Within): void {
  const type = schema.get("type");
  const isEmbedded = schema.get(EMBEDDED).filled;
  const isOpen = schema.get(PRESERVE).filled;
  const isIntOrString = schema.get(INT_OR_STRING).filled;
  if (isEmbedded && type.value !== "object") type.fail("must be object in an embedded resource");
  else if (!type.filled && !isOpen && !isIntOrString && !schema.get("$ref").filled && !isRoot) {
    type.missing(`unless the schema has ${PRESERVE} or ${INT_OR_STRING}`);
  }
  if (type.value === "array" && !schema.get("items").present)
    schema.get("items").missing("in an array");
  for (const key of isIntOrString ? [PRESERVE, EMBEDDED] : []) {
    if (schema.get(key).filled)
      schema.get(key).fail(`must not be set together with ${INT_OR_STRING}`);
  }
  if (within && isEmbedded) schema.get(EMBEDDED).fail("must not be set within metadata");
  if (within === "root" && schema.get("default").present) {
    schema.get("default").fail("must not be set for the resource's apiVersion, kind or metadata");
  }
  if (isEmbedded && !isOpen && propertiesOf(schema).length === 0) {
    schema.get("properties").missing(`in an embedded resource, unless it has ${PRESERVE}`);
  }
  const values = schema.get("additionalProperties");
  if ((isRoot || isEmbedded) && values.present) {
    values.fail(`must not be set on a whole resource; to allow any field, use ${PRESERVE}`);
  }
  if (within && values.get("default").present) {
    values.get("default").fail("must not be set for the values of a map in metadata");
  }
  checkListType(schema);
  warnOfSlips(schema);
}

function checkBranches(schema: Field): void {
  const spelt = [schema, ...itemsOf(schema, "allOf").slice(0, 1)].map((each) => each.get("anyOf"));
  const exempt = spelt.filter(({ value }) => value && canonical(value) === INTEGER_OR_STRING);
  for (const branch of branchesOf(schema)) checkBranch(branch, exempt);
}

/** The one use of `type` within `anyOf` that the server allows. */
const INTEGER_OR_STRING = canonical([{ type: "integer" }, { type: "string" }]);

/** What holds for a field's own schema and for a branch alike. */
function checkAnySchema(schema: Field): boolean {
  if (!checkKeywords(schema)) return false;
  const type = schema.get("type");
  const meant = TYPE_HABITS.get(type.text);
  if (meant) type.fail(`must be a JSON type; did you mean "${meant}"?`);
  else if (type.text === "null") type.fail("must not be null; give a type, and set nullable");
  else oneOf(...TYPES)(type);
  for (const key of schema.keys) {
    const advice = UNSUPPORTED.get(key);
    if (advice && says(schema.get(key)))
      schema.get(key).fail(`is not supported in a CRD; ${advice}`);
  }
  const [items, values, pattern] = ["items", "additionalProperties", "pattern"].map((key) =>
    schema.get(key),
  ) as [Field, Field, Field];
  if (items.present && !isObject(items.value))
    items.fail("must be one schema, which all items share");
  if (values.present && values.value !== true && says(schema.get("properties"))) {
    const hint =
      values.value === false ? "; undeclared fields are never stored, so leave it out" : "";
    values.fail(`must not be set together with properties${hint}`);
  } else if (values.present && typeof values.value !== "boolean" && !isObject(values.value)) {
    values.fail("must be a schema, true or false", "wrong-type");
  }
  if (schema.get("uniqueItems").filled) {
    schema.get("uniqueItems").fail(`is not supported in a CRD; use ${LIST_TYPE}: set`);
  }
  if (schema.get(PRESERVE).value === false)
    schema.get(PRESERVE).fail("must be true, or be left out");
  const fault = pattern.text && patternFault(pattern.text);
  if (fault) pattern.fail(fault);
  return true;
}

/** @param exempt the lists of branches that only spell out int-or-string */
function checkBranch(branch: Field, exempt: Field[]): void {
  if (exempt.some((list) => isSamePlace(list, branch.parent)) || !checkAnySchema(branch)) return;
  for (const key of STRUCTURAL_KEYS.map((name) => branch.get(name)).filter(says)) {
    if (key.key === "additionalProperties" && key.value === false) continue;
    key.fail("must not be set within allOf, anyOf, oneOf or not; move it to the schema outside");
  }
  const metadata = branch.get("properties", "metadata");
  if (metadata.present) metadata.fail("must not be named within allOf, anyOf, oneOf or not");
  const items = isObject(branch.get("items").value) ? [branch.get("items")] : [];
  for (const each of [...propertiesOf(branch), ...items, ...branchesOf(branch)]) {
    checkBranch(each, exempt);
  }
}

/** What the root's branches put conditions on must be declared outside them. */
function checkDeclared(holder: Field, schema: Field): void {
  const follow = (part: Field, declared: Field) => {
    if (!declared.present) part.fail("must also be declared outside allOf, anyOf, oneOf and not");
    else visit(part, declared);
  };
  const visit = (branch: Field, outside: Field) => {
    checkDeclared(branch, outside);
    if (branch.get("items").present) follow(branch.get("items"), outside.get("items"));
    for (const each of propertiesOf(branch))
      follow(each, outside.get("properties", each.key as string));
  };
  for (const branch of branchesOf(holder)) visit(branch, schema);
}

/** The server takes these, though no object can then have the value or leave out the field. */
function warnOfSlips(schema: Field): void {
  const type = schema.get("type").text;
  for (const entry of SCALAR.test(type) ? itemsOf(schema, "enum") : []) {
    if (!entry.present || hasType(entry.value, type)) continue;
    const hint = type === "string" ? "; put it in quotes" : "";
    entry.warn(`is not of the type ${type}${hint}`, "suspicious-value");
  }
  const isOpen = schema.get(PRESERVE).filled || schema.get("additionalProperties").filled;
  if (isOpen || !schema.get("properties").present) return;
  for (const name of itemsOf(schema, "required")) {
    if (schema.get("properties", name.text).present || RESOURCE_FIELDS.has(name.text)) continue;
    name.warn(`names ${stringifyJson(name.value)}, which is not in properties`, "suspicious-value");
  }
}
