// Pairs of CRDs with one change that breaks writers, and the lines of its example that a note shows.
import { list, object, text, whole, widget } from "./crds.js";

const OPEN = { "x-kubernetes-preserve-unknown-fields": true };
const ruled = (schema, ...rules) => ({
  ...schema,
  "x-kubernetes-validations": rules.map((rule) => (rule.rule ? rule : { rule })),
});
const pair = (rest) => object({ a: text, b: text }, rest);
const keyed = (...keys) =>
  list(pair({ required: ["a", "b"] }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": keys,
  });
const mapOf = (values, rest) => ({ type: "object", additionalProperties: values, ...rest });
const NAME = { ...text, pattern: "^[a-z]+(-[0-9])+$" };
const union = (most) =>
  ruled(
    object(
      { type: { ...text, enum: ["A", "B"] }, a: text, b: { ...whole, maximum: most } },
      { required: ["type"] },
    ),
    "(self.type == 'A') == has(self.a)",
    "(self.type == 'B') == has(self.b)",
  );
const items = list(object({ name: { ...text, maxLength: 9 } }, { required: ["name"] }), {
  maxItems: 9,
});

// biome-ignore format: one case a line
const ROWS = [
  ["a lower maximum", { ...whole, maximum: 9 }, { ...whole, maximum: 5 }, "`spec.x: 6`."],
  ["a shorter text with a pattern", NAME, { ...NAME, maxLength: 99 }, "`spec.x` of 100 characters."],
  ["fewer items in a set", list(text, { "x-kubernetes-list-type": "set" }), list(text, { "x-kubernetes-list-type": "set", maxItems: 8 }), "`spec.x` with 9 items."],
  ["no empty list", list(text), list(text, { minItems: 1 }), "`spec.x: []`."],
  ["a limit on a map's values", mapOf(whole), mapOf({ ...whole, minimum: 0 }), "`spec.x.example: -1`."],
  ["a narrower pattern", NAME, { ...text, pattern: "^[a-z]+-[0-9]$" }, "`spec.x: a-1-1`."],
  ["a format", text, { ...text, format: "uuid" }, "`spec.x: example`."],
  ["an enum value less", { ...text, enum: ["a", "b"] }, { ...text, enum: ["a"] }, "`spec.x: b`."],
  ["a narrower type", { type: "number" }, whole, "`spec.x: 1.5`."],
  ["no null", { ...text, nullable: true }, text, "`spec.x: null`."],
  ["a removed field", pair(), object({ a: text }), "`spec.x.b: example`."],
  ["a required field", pair(), pair({ required: ["a"] }), "an object with no `spec.x.a`."],
  ["a new required field", object({ a: text }), pair({ required: ["b"] }), "an object with no `spec.x.b`."],
  ["a type for a free name", object({ a: text }, OPEN), pair(OPEN), "`spec.x.b: 1`."],
  ["no unknown fields", pair(OPEN), pair(), "`spec.x` with `example: example`."],
  ["fewer keys", keyed("a", "b"), keyed("a"), "`spec.x` with 2 items."],
  ["a choice", pair(), pair({ anyOf: [{ required: ["a"] }, { required: ["b"] }] }), "`spec.x` without `a` and `b`."],
  ["a limit behind other rules", union(9), union(5), "`spec.x.b: 6`."],
  ["a rule on two fields", pair(), ruled(pair(), "!has(self.a) || self.a != 'on' || has(self.b)"), '`spec.x` with `a: "on"`, without `b`.'],
  ["a rule on two items", items, ruled(items, "self.all(a, self.exists_one(b, a.name == b.name))"), "`spec.x` with `[0].name: example` and `[1].name: example`."],
  ["a rule on updates", text, ruled(text, "self == oldSelf"), "`spec.x: example`, then updated to have `spec.x: example1`."],
];

export const BREAKS = ROWS.map(([name, before, after, excerpt], at) => {
  const [old, next] = [before, after].map((x) =>
    widget(object({ x }), { group: `b${at}.acme.io` }),
  );
  return { name, old, next, excerpt };
});
