// The rules that Kubernetes declares in tags of its Go types. `npm run specs` writes their table.
import { type ModelClass, stringifyJson, typeInfo } from "@kindsmith/runtime/v1";
import { has, valueAt } from "../../members.js";
import declaredRules from "../../server/declared-rules.json" with { type: "json" };
import { isDnsSubdomain } from "../../syntax.js";
import {
  atLeast,
  atMostBytes,
  atMostItems,
  atMostOne,
  distinct,
  each,
  eachKey,
  must,
  mustBe,
  unique,
  unlessZero,
} from "../checks.js";
import { dnsLabel, dnsSubdomain, labelValue, pathSegment, qualifiedName } from "../names.js";
import { type Check, given, type Rule } from "../rule.js";
import { attributeName, poolName } from "../rules/device-names.js";

/** By class, field and rule, the minors that have the rule. */
const TABLE: Record<string, Record<string, Record<string, number[]>>> = declaredRules;

const prefixed = [qualifiedName, mustBe('a name with a prefix, such as "example.com/name"', /\//)];

/** A format that is not here passes every text. */
export const FORMATS: Record<string, Rule> = {
  "k8s-short-name": dnsLabel,
  "k8s-long-name": dnsSubdomain,
  "k8s-long-name-caseless": mustBe("a domain name", (name) => isDnsSubdomain(name.toLowerCase())),
  "k8s-label-key": qualifiedName,
  "k8s-label-value": labelValue,
  "k8s-prefixed-label-key": prefixed,
  "k8s-extended-resource-name": prefixed,
  "k8s-path-segment-name": pathSegment,
  "k8s-resource-pool-name": poolName,
  "k8s-resource-fully-qualified-name": attributeName(true),
  "k8s-uuid": mustBe("a UUID in lower case", /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/),
};

const uniqueIn =
  (keys: string[]): Check =>
  (list) =>
    distinct(
      list.members(),
      (item) => stringifyJson(keys.map((key) => valueAt(item, key))),
      `this ${keys.join(" and ")}`,
    );

/** @param text such as `maxItems=8` or `eachKey=format=k8s-short-name` */
function ruleOf(text: string): Rule {
  const [name, ...rest] = text.split("=");
  const argument = rest.join("=");
  const limit = Number(argument);
  switch (name) {
    case "eachVal":
      return each(ruleOf(argument));
    case "eachKey":
      return eachKey(unlessZero(ruleOf(argument)));
    case "format":
      return FORMATS[argument] ?? [];
    case "minimum":
      return atLeast(limit);
    case "maximum":
      return (field) => field.number > limit && must(field, `be at most ${limit}`);
    case "maxItems":
      return atMostItems(limit);
    case "maxBytes":
      return atMostBytes(limit);
    case "maxLength":
      return mustBe(`at most ${limit} characters long`, (value) => [...value].length <= limit);
    case "unique":
      return argument ? uniqueIn(argument.split(",")) : unique();
    default:
      return [];
  }
}

/** Unlike in `exactlyOne`, a member that is zero or false may be the one. */
const union = (keys: string[]): Rule => [
  atMostOne(...keys),
  (field) =>
    keys.some((key) => has(field, key)) ||
    field.fail(`must have one of ${keys.join(", ")}`, "required"),
];

interface Declared {
  rules: Rule[];
  /** The fields within which the server applies no declared rule. */
  opaque: string[];
}

/** What one minor declares of a class. */
export function declaredFor(model: ModelClass, minor: number): Declared {
  const { name, fields } = typeInfo(model);
  const declared: Declared = { rules: [], opaque: [] };
  const members: string[] = [];
  for (const [field, minorsOf] of Object.entries(TABLE[name] ?? {})) {
    const texts = Object.keys(minorsOf).filter((text) => minorsOf[text]?.includes(minor));
    if (texts.includes("unionMember")) members.push(field);
    if (texts.includes("opaqueType")) declared.opaque.push(field);
    const rules = texts.map(ruleOf);
    // The tags do not say whether Go can tell a field's zero value from its absence. So an optional
    // field may be zero, and only the spec can demand an object.
    const isRequired = texts.includes("required") && !fields.get(field)?.model;
    declared.rules.push({ [field]: isRequired ? [given, rules] : unlessZero(rules) });
  }
  if (members.length > 0) declared.rules.push(union(members));
  return declared;
}
