import type { Branch, Json } from "@kindsmith/core/model/api";
import { same, without } from "./canonical.js";
import { code, literal, scalarText, series } from "./wording.js";

type Combination = "allOf" | "anyOf" | "oneOf" | "not";

const QUANTITIES = { allOf: "all", anyOf: "at least one", oneOf: "exactly one", not: "none" };
const MAX_DEPTH = 4;

/** What a value must have, such as "exactly one of `a` and `b`". */
export function combinationText(key: Combination, branches: Branch[], depth = 0): string {
  const texts = (each: Branch[]) =>
    series(
      each.map((branch) => branchText(branch, depth)),
      12,
    );
  const [only, other] = branches;
  if (only && !other) {
    if (key !== "not") return texts(branches);
    return only.anyOf && same(only, { anyOf: only.anyOf })
      ? `none of ${texts(only.anyOf)}`
      : `no ${texts(branches)}`;
  }
  // That is how generators for Protocol Buffers write a choice that may be left open.
  const choices = branches.filter(({ not }) => !not);
  const isOpen = key === "oneOf" && same(without(branches, choices), [{ not: { anyOf: choices } }]);
  return isOpen ? `at most one of ${texts(choices)}` : `${QUANTITIES[key]} of ${texts(branches)}`;
}

function branchText(branch: Branch, depth: number): string {
  if (depth > MAX_DEPTH) return "further conditions";
  const { required = [], properties = {}, items, enum: values, rules = [], ...others } = branch;
  const { allOf, anyOf, oneOf, not, ...keywords } = others;
  const combinations = Object.entries({ allOf, anyOf, oneOf, not: not && [not] });
  const inner = Object.entries(properties).map(([name, each]) => [code(name), each] as const);
  const parts = [
    ...required.map((name) => code(name)),
    ...(values ? [`the value ${values.slice(0, 12).map(literal).join(" or ")}`] : []),
    ...Object.entries(keywords).map(([key, value]) => code(`${key}: ${scalarText(value as Json)}`)),
    ...rules.map(({ rule }) => code(rule)),
    ...[...inner, ...(items ? [["each item", items] as const] : [])].map(
      ([name, each]) => `${name} with ${branchText(each, depth + 1)}`,
    ),
    ...combinations.flatMap(([key, each]) =>
      each ? `(${combinationText(key as Combination, each, depth + 1)})` : [],
    ),
  ];
  return parts.length > 1 ? `(${series(parts)})` : (parts[0] ?? "anything");
}
