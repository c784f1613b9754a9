import fc from "fast-check";
import { RE2JS } from "re2js";
import { describe, expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { diffApis } from "../src/diff/index.js";
import { findText } from "../src/diff/proof/patterns.js";

const ruled = (schema, ...rules) => ({
  ...schema,
  "x-kubernetes-validations": rules.map((rule) => ({ rule })),
});
const among = (...values) => ({ ...text, enum: values });
const needs = (...names) => names.map((name) => ({ required: [name] }));
const either = (...names) => [{ not: { anyOf: needs(...names) } }, ...needs(...names)];
const pair = (rest) => object({ a: text, b: text }, rest);
const trio = (rest) => object({ a: text, b: text, c: text }, rest);
const numbers = object({ a: whole, b: whole }, { required: ["a", "b"] });
const typed = (...types) => object({ type: among(...types), a: text }, { required: ["type"] });
const named = list(object({ name: text }, { required: ["name"] }), { maxItems: 9 });
const nested = (most) => list(list(text, { maxItems: most }), { maxItems: 2 });
const lists = object({ a: list(text), b: list(text) }, { required: ["a", "b"] });
const inList = (name) => `[self.${name}].all(m, ['x'].all(key, true in m.map(k, k == key)))`;
const SET = { "x-kubernetes-list-type": "set" };
const SUM = "(size(self) > 0 ? size(self[0]) : 0) + (size(self) > 1 ? size(self[1]) : 0) <= 8";

/** The changes that break writers. */
const breaks = (old, next) =>
  diffApis(apiOf(widget(object({ x: old }))), apiOf(widget(object({ x: next })))).changes.filter(
    (change) => change.breaks.includes("writers"),
  );

describe("a rule that is rewritten", () => {
  // biome-ignore format: one case a line
  test.each([
    [whole, "self <= 250", "self <= 300"],
    [whole, "0 < self && self < 10", "self >= 1 && self <= 10"],
    [{ type: "number" }, "self < 1.5", "self <= 1.5"],
    [numbers, "self.a < self.b", "self.b >= self.a"],
    [numbers, "self.a * self.b <= 5", "self.a * self.b <= 6"],
    [whole, "self > oldSelf", "self >= oldSelf"],
    [pair(), "self == oldSelf", "has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)"],
    [text, "duration(self) >= duration('1m')", "duration(self) >= duration('30s')"],
    [text, "self in ['a', 'b']", "self in ['a', 'b', 'c']"],
    [text, "self == 'a'", "self == 'a' || self.startsWith('b')"],
    [text, "self.startsWith('ab')", "self.matches('^(a|c)')"],
    [text, "size(self) <= 3", "self.size() <= 5"],
    [pair(), "has(self.a) != has(self.b)", "[has(self.a), has(self.b)].exists(x, x)"],
    [pair(), "self.a == 'x'", "self.?a.orValue('x') == 'x'"],
    [named, "self.all(x, x.name == 'a')", "self.all(y, y.name in ['a', 'b'])"],
    [named, "self.exists(x, x.name == 'a')", "self.exists(x, x.name != '')"],
    [named, "self.filter(x, x.name == 'a').size() <= 1", "self.filter(y, has(y.name) && y.name == 'a').size() <= 2"],
  ])("for %j, from %s to %s breaks no one, and the way back has an example", (schema, a, b) => {
    expect(breaks(ruled(schema, a), ruled(schema, b))).toEqual([]);
    expect(breaks(ruled(schema, b), ruled(schema, a))).toMatchObject([
      { change: "rule-added", example: { kind: "Widget" } },
    ]);
  });
});

describe("a new condition", () => {
  // biome-ignore format: one case a line
  test.each([
    ["an enum", typed("A"), ruled(typed("A", "B"), "self.type != 'B' || has(self.a)")],
    ["an enum in a list", list(typed("A")), ruled(list(typed("A", "B")), "self.filter(f, f.type == 'B').size() <= 1")],
    ["an enum, for a pattern", among("ab"), { ...among("ab"), pattern: "^[a-z]+$" }],
    ["bounds", nested(4), ruled(nested(4), SUM)],
    ["a pattern, for a length", { ...text, pattern: "^[a-z]{1,9}$" }, { ...text, minLength: 1, maxLength: 9 }],
    ["a rule, for a bound", ruled(whole, "self < 10"), { ...whole, maximum: 9 }],
    ["a set", list(text, SET), ruled(list(text, SET), "self.all(a, self.exists_one(b, a == b))")],
    ["a narrower pattern", { ...text, pattern: "^(a|b)$" }, { ...text, pattern: "^(a|b|c)$" }],
    ["a field that was required", pair({ required: ["a"] }), ruled(trio(), "has(self.a) || has(self.c)")],
    ["a new field further down", list(pair()), ruled(list(trio()), "self.all(x, !has(x.c))")],
    ["a new field's default", pair(), ruled(object({ a: text, b: text, c: { ...text, default: "x" } }), "self.c != 'y' || has(self.a)")],
    ["a new field, in oneOf", pair({ oneOf: needs("a", "b") }), trio({ oneOf: needs("a", "b", "c") })],
    ["a new field, in a choice that may be left open", pair({ oneOf: either("a", "b") }), trio({ oneOf: either("a", "b", "c") })],
    ["a rule further down", object({ p: ruled(pair(), "has(self.a)") }), ruled(object({ p: pair() }), "!has(self.p) || has(self.p.a)")],
  ])("that is met because of %s breaks no writer", (_, old, next) => {
    expect(breaks(old, next)).toEqual([]);
  });

  // biome-ignore format: one case a line
  test.each([
    ["bounds that let the sum grow", nested(5), ruled(nested(5), SUM)],
    ["a field that was there, in oneOf", trio({ oneOf: needs("a", "b") }), trio({ oneOf: needs("a", "b", "c") })],
    ["a name that an open object may have", pair({ "x-kubernetes-preserve-unknown-fields": true }), pair({ "x-kubernetes-preserve-unknown-fields": true, not: { required: ["c"] } })],
    ["a field that may be absent", pair(), ruled(pair(), "self.a != '' || self.a == ''")],
    ["a field that may be null", object({ a: { ...text, nullable: true } }, { required: ["a"] }), ruled(object({ a: { ...text, nullable: true } }, { required: ["a"] }), "has(self.a)")],
    ["a sum that may overflow", numbers, ruled(numbers, "self.a + self.b > 0 || self.a + self.b <= 0")],
    ["a rule that held only in updates", ruled(whole, "self > 0 && self >= oldSelf"), ruled(whole, "self > 0")],
    ["a pattern that may match anywhere", { ...text, pattern: "a" }, { ...text, pattern: "^a" }],
    ["a pattern for texts, where numbers pass too", { "x-kubernetes-int-or-string": true, pattern: "^a" }, ruled({ "x-kubernetes-int-or-string": true }, "self.startsWith('a')")],
    ["another list, beside a variable named key", ruled(lists, inList("a")), ruled(lists, inList("b"))],
    ["a rule that is not CEL", pair(), ruled(pair(), "true || (")],
  ])("stays breaking with %s", (_, old, next) => {
    expect(breaks(old, next)).toHaveLength(1);
  });
});

describe("a rule that comes with a new field", () => {
  const fields = { port: whole, a: text, b: { type: "boolean" } };
  test.each([
    ["!has(self.tls) || self.port == 443", true],
    ["!(has(self.port) && has(self.tls))", true],
    ["has(self.tls) ? self.port == 443 : true", true],
    ["(self.a == ')' || !has(self.tls)) && !has(self.tls)", true],
    ["has(self.tls)", false],
    ["has(self.tls) && self.?a.hasValue() || self.b ? self.port == 443 : true", false],
    ["!has(self.tls) && self.port > 0", false],
    ["!has(self.tls) == has(self.port)", false],
    ["(!has(self.tls)) == (has(self.port))", false],
    ["has(self.tls) ? true : self.port > 0", false],
    ["self.a == '|| !has(self.tls) ||'", false],
    ["[true].all(x, x || !has(self.tls) || x) == false", false],
    ["self.port > 0 // || !has(self.tls)", false],
    ["!has(self.tls) // why\n || self.a.matches(r'\\d')", true],
    ["has(self.tls) ? (self.b ? true : self.b) : true", true],
    ["!has(self.a.tls) || has(oldSelf.tls)", false],
  ])("%s passes without tls: %s", (rule, passes) => {
    const found = breaks(object(fields), ruled(object({ ...fields, tls: text }), rule));
    expect(found.length === 0).toBe(passes);
  });
});

test("a text is found between two patterns exactly if RE2 knows of one", () => {
  const piece = fc.constantFrom(
    ..."a b . [ab] [^a] ^ $ \\b (?m:^) (?i:A) (a|b) a* b+ a? (ab)* a{2} |".split(" "),
  );
  const pattern = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
  const texts = [""];
  for (const each of texts) if (each.length < 4) texts.push(...[..."abA \n"].map((c) => each + c));
  const found = fc.sample(fc.tuple(pattern, pattern), { seed: 1, numRuns: 150 }).map(([a, b]) => {
    const [first, second] = [a, b].map((each) => RE2JS.compile(each));
    const isBetween = (each) => first.test(each) && !second.test(each);
    const answer = findText({ matching: [a], failing: [b] });
    expect(answer === null ? !texts.some(isBetween) : isBetween(answer), `${a} ${b}`).toBe(true);
    return answer !== null;
  });
  expect(new Set(found).size).toBe(2);
});
