import type { Branch } from "@kindsmith/core/model/api";
import { canonical } from "../canonical.js";
import { amountOf, isEqual, isOfSort, keyOf, matches, textOf } from "./comparisons.js";
import type { Amount, Facts } from "./facts.js";
import { isTerm, SIZE_KEYWORDS, type Subject, type Value } from "./subject.js";

/** Whether a value meets OpenAPI's conditions, each of which is for one JSON type. */
export function fits(subject: Subject, value: Value, branch: Branch): boolean {
  const { facts } = subject;
  if (value === null) return !branch.enum;
  const fitsBranch = (each: Branch) => fits(subject, value, each);
  const isEither = (keyword: keyof Branch) =>
    branch[keyword] === undefined ||
    facts.holds(`${keyOf(value)} has ${keyword} ${canonical(branch[keyword])}`);
  return (
    (!branch.enum || isListed(facts, value, branch)) &&
    fitsLimits(facts, value, branch) &&
    (fitsParts(subject, value, branch) ??
      (["required", "properties", "items"] as const).every(isEither)) &&
    (["type", "format", "multipleOf", "uniqueItems", "rules"] as const).every(isEither) &&
    (branch.allOf?.every(fitsBranch) ?? true) &&
    (branch.anyOf?.some(fitsBranch) ?? true) &&
    (!branch.oneOf || branch.oneOf.filter(fitsBranch).length === 1) &&
    (!branch.not || !fitsBranch(branch.not))
  );
}

function isListed(facts: Facts, value: Value, { enum: values = [] }: Branch): boolean {
  const isWhole = isTerm(value) ? value.whole : typeof value === "bigint";
  const type = isTerm(value) ? value.shape?.type : typeof value;
  if (values.every((each) => (isWhole ? Number.isSafeInteger(each) : typeof each === type))) {
    // The server finds 1.5 in a list that has 1.
    if (type !== "number") return values.some((each) => isEqual(facts, value, each as Value));
  }
  return facts.holds(`${keyOf(value)} is among ${canonical(values)}`);
}

function fitsLimits(facts: Facts, value: Value, branch: Branch): boolean {
  const { minimum, maximum, pattern } = branch;
  if (minimum !== undefined || maximum !== undefined) {
    const isNumber = isTerm(value) && isOfSort(facts, value, "number");
    const amount = isNumber ? value : amountOf(facts, value);
    if (amount && !isWithin(facts, amount, branch)) return false;
  }
  const type = isTerm(value) ? (value.shape?.type ?? "any") : typeof value;
  const isForText = (pattern ?? branch.minLength ?? branch.maxLength) !== undefined;
  const isTime = isTerm(value) && /time|quantity/.test(type);
  const text = isForText ? (isTime ? value : textOf(facts, value)) : undefined;
  if (text !== undefined && pattern && !matches(facts, text, pattern)) return false;

  const keywords = SIZE_KEYWORDS[text === undefined ? type : "string"];
  const [least, most] = keywords?.map((keyword) => branch[keyword]) ?? [];
  if (type === "any" && text === undefined) {
    const sizes = [branch.minItems, branch.maxItems, branch.minProperties, branch.maxProperties];
    return sizes.every((size) => size === undefined) || facts.holds(`${keyOf(value)} has ${sizes}`);
  }
  if (least === undefined && most === undefined) return true;
  const size = isTerm(value) ? facts.sizeOf(value.key) : amountOf(facts, [...`${value}`].length);
  return isWithin(facts, size as Amount, { minimum: least, maximum: most });
}

function isWithin(facts: Facts, amount: Amount, branch: Branch): boolean {
  const isAtMost = (sign: 1 | -1, bound?: number | bigint, exclusive?: boolean) => {
    if (bound === undefined) return true;
    const limit = sign * Number(bound);
    return exclusive
      ? facts.exceeds(amount, sign === 1 ? -1 : 1, -limit)
      : !facts.exceeds(amount, sign, limit);
  };
  return (
    isAtMost(1, branch.maximum, branch.exclusiveMaximum) &&
    isAtMost(-1, branch.minimum, branch.exclusiveMinimum)
  );
}

/** Undefined for a value whose parts are not known. */
function fitsParts(subject: Subject, value: Value, branch: Branch): boolean | undefined {
  const { required = [], properties = {}, items } = branch;
  if (!isTerm(value) || value.sort) return true;
  if (value.shape?.type === "array") {
    return !items || !subject.some(value, (item) => !fits(subject, item, items));
  }
  if (!subject.hasMembers(value)) return undefined;
  return (
    required.every((name) => subject.member(value, name) !== undefined) &&
    Object.entries(properties).every(([name, inner]) => {
      const member = subject.member(value, name);
      return member === undefined || fits(subject, member, inner);
    })
  );
}
