// The CEL in admission policies, webhooks' match conditions and device selectors.
import { type Expression, expressionsIn } from "../built-in/expressions.js";
import { celNamesOf } from "../cel/field-names.js";
import { DYN, parseTypes, type Type, typeNamed } from "../cel/types.js";
import type { Field } from "../field.js";
import { compile } from "./compile.js";

/** An object type. A key may name several fields of one type. */
function object(table: Record<string, Type | string>): Type {
  const fields = Object.entries(table).flatMap(([names, given]) => {
    const type = typeof given === "string" ? (parseTypes(given)[0] as Type) : given;
    return names
      .split(" ")
      .flatMap(celNamesOf)
      .map((name) => [name, { type }] as const);
  });
  return { name: "object", parameters: [], fields: new Map(fields) };
}

const REQUEST = object({
  "kind requestKind": object({ "group version kind": "string" }),
  "resource requestResource": object({ "group version resource": "string" }),
  "subResource requestSubResource name namespace operation": "string",
  userInfo: object({
    "username uid": "string",
    groups: "list<string>",
    extra: "map<string, list<string>>",
  }),
  dryRun: "bool",
  options: "dyn",
});

const NAMESPACE = object({
  metadata: object({
    "name generateName namespace UID resourceVersion": "string",
    "labels annotations": "map<string, string>",
    "creationTimestamp deletionTimestamp": "timestamp",
    "deletionGracePeriodSeconds generation": "int",
    finalizers: "list<string>",
  }),
  spec: object({ finalizers: "list<string>" }),
  status: object({
    phase: "string",
    conditions: typeNamed(
      "list",
      object({ "status type message reason": "string", lastTransitionTime: "timestamp" }),
    ),
  }),
});

const DEVICE = object({
  driver: "string",
  allowMultipleAllocations: "bool",
  attributes: "map<string, map<string, dyn>>",
  capacity: "map<string, map<string, Quantity>>",
});

/** `authorizer` can be asked like any authorizer, and has this one field besides. */
const AUTHORIZER: Type = {
  ...typeNamed("Authorizer"),
  fields: new Map([["requestResource", { type: typeNamed("ResourceCheck") }]]),
};

const RESULTS: Partial<Record<Expression["result"], string[]>> = {
  bool: ["bool"],
  string: ["string"],
  "string-or-null": ["string", "null"],
};

/** Object literals and `cel.bind` belong to mutations and device selectors, and we parse neither. */
const BEYOND_US = /\b(Object|JSONPatch)\b[\w.\s]*\{|\bjsonpatch\.|\bcel\.bind\b/;

export function checkExpressions(root: Field, kind: string): void {
  const { old, minor } = root.report;
  const stored = new Set(old && expressionsIn(old, kind).map(({ field }) => field.text));
  const composed = new Map<string, Type>();
  for (const expression of expressionsIn(root, kind)) {
    const { field, scope, result, declares } = expression;
    if (stored.has(field.text)) continue;
    if (scope !== "admission" && BEYOND_US.test(field.text)) {
      field.warn("not checked: CEL with cel.bind, an object literal or jsonpatch", "not-checked");
      continue;
    }
    const isDevice = scope === "device";
    const variables = isDevice ? new Map([["device", DEVICE]]) : variablesOf(expression, composed);
    // Device selectors had their functions before other expressions did.
    const declarations = {
      variables,
      minor: isDevice ? Math.max(minor, minor >= 36 ? 37 : 34) : minor,
      admission: !isDevice,
    };
    const results = isDevice ? ["bool", "dyn"] : (RESULTS[result] ?? []);
    // The type of a variable that was passed over is unknown, so any result may be right.
    const isUnsure = expression.variables?.some((name) => !composed.has(name));
    const checked = compile(field, declarations, isUnsure ? [] : results);
    if (declares && checked) composed.set(declares, typeOfVariable(checked.type));
  }
}

function variablesOf({ params, authorizer, variables }: Expression, composed: Map<string, Type>) {
  const declared = new Map(
    Object.entries({ object: DYN, oldObject: DYN, request: REQUEST, namespaceObject: NAMESPACE }),
  );
  if (params) declared.set("params", DYN);
  if (authorizer) declared.set("authorizer", AUTHORIZER);
  if (variables) {
    const fields = new Map(variables.map((name) => [name, { type: composed.get(name) ?? DYN }]));
    declared.set("variables", { name: "object", parameters: [], fields });
  }
  return declared;
}

/** The server remembers only the plain types of a variable. */
function typeOfVariable({ name, parameters }: Type): Type {
  const isPlain = /^(bool|u?int|double|string|bytes|duration|timestamp|null|list|map)$/.test(name);
  return isPlain ? typeNamed(name, ...parameters.map(typeOfVariable)) : DYN;
}
