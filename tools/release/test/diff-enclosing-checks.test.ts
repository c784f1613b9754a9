import { expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { errorsOf } from "../../../tests/support/crd-judge.js";
import { list, object, text, widget } from "../../../tests/support/crds.js";
import { diffApis } from "../src/diff/index.js";

const rule = (rule) => ({ "x-kubernetes-validations": [{ rule }] });
const needs = (...names) => names.map((name) => ({ required: [name] }));
const mapOf = (values, rest) => ({ type: "object", additionalProperties: values, ...rest });

// Each gives a schema before the change, or after it.
const gains = (rest) => (isNew) =>
  object({ a: text, b: text, ...(isNew && { c: { ...text, default: "x" } }) }, rest);
const loses = (format, rest) => (isNew) => ({ ...text, ...(!isNew && { format }), ...rest });
const inObject = (inner, rest) => (isNew) => object({ p: inner(isNew), q: inner(false) }, rest);
const inList = (inner, rest) => (isNew) => list(inner(isNew), { maxItems: 5, ...rest });
const inMap = (inner, rest) => (isNew) => mapOf(inner(isNew), { maxProperties: 5, ...rest });
const inSpec = (schema) => (isNew) => widget(object({ x: schema(isNew) }));
const withStatus = (rest) => (isNew) => {
  const crd = widget(object({ x: text }));
  const root = crd.spec.versions[0].schema.openAPIV3Schema;
  root.properties.status = object({ phase: text }, isNew && { default: { phase: "New" } });
  Object.assign(root, rest);
  return crd;
};

const a = { a: "1" };
const fixed = rule("self == oldSelf");
const widgetOf = (x) => ({
  apiVersion: "acme.io/v1",
  kind: "Widget",
  metadata: { name: "w" },
  spec: { x },
});

// biome-ignore format: one case a line
test.each([
  ["a default, in oneOf", "major", inSpec(gains({ oneOf: needs("a", "c") })), a],
  ["a default, in not", "major", inSpec(gains({ not: { required: ["c"] } })), a],
  ["a default, in an enum", "major", inSpec(gains({ enum: [a] })), a],
  ["a default, in maxProperties", "major", inSpec(gains({ maxProperties: 1 })), a],
  ["a default, in a count under allOf", "major", inSpec(gains({ allOf: [{ maxProperties: 1 }] })), a],
  ["a default, in an enum further up", "major", inSpec(inList(gains(), { enum: [[a]] })), [a]],
  ["a default, in not further up", "major", inSpec(inObject(gains(), { not: { required: ["p"], properties: { p: { required: ["c"] } } } })), { p: a }],
  ["a default, on one side of a rule", "major", inSpec(inObject(gains(), rule("dyn(self.p) == dyn(self.q)"))), { p: a, q: a }],
  ["a default for status, in a rule", "major", withStatus(rule("!has(self.status) || self.status.phase != 'New'")), "1"],
  ["a default for status, in not", "major", withStatus({ not: { required: ["status"] } }), "1"],
  ["a duration, in its own rule", "major", inSpec(loses("duration", fixed)), "60s", "1m"],
  ["a duration, in a rule further up", "major", inSpec(inObject(loses("duration"), fixed)), { p: "60s" }, { p: "1m" }],
  ["a duration, in a list", "major", inSpec(inList(loses("duration"), rule("self.all(d, d > duration('1s'))"))), ["1m"]],
  ["a duration, in a map", "major", inSpec(inMap(loses("duration"), rule("self.all(k, self[k] > duration('1s'))"))), { k: "1m" }],
  ["a date, in its own rule", "major", inSpec(loses("date", rule("self.getFullYear() > 2000"))), "2020-01-01"],
  ["a default, beside oneOf", "minor", inSpec(gains({ oneOf: needs("a", "b") })), a],
  ["a default that anyOf welcomes", "minor", inSpec(gains({ anyOf: needs("a", "c") })), a],
  ["a default that has room", "minor", inSpec(gains({ minProperties: 1, maxProperties: 3 })), a],
  ["a default, beside a rule", "minor", inSpec(gains(rule("has(self.a) != has(self.b)"))), a],
  ["a default, on both sides of a rule", "minor", inSpec(gains(fixed)), a, a],
  ["a default, in items that a rule counts", "minor", inSpec(inList(gains(), rule("self.all(i, self.filter(j, j.a == i.a).size() == 1)"))), [a]],
  ["a default, in a map whose keys a rule reads", "minor", inSpec(inMap(gains(), rule("'k' in self && self.all(k, k != '')"))), { k: a }],
  ["a default for status, beside a rule", "minor", withStatus(rule("has(self.spec)")), "1"],
  ["a duration that no rule reads", "minor", inSpec(inObject(loses("duration"), rule("has(self.p) && self.q > duration('1s')"))), { p: "1m", q: "1m" }],
  ["a format that rules read as text", "minor", inSpec(loses("ipv4", fixed)), "1.2.3.4", "1.2.3.4"],
])("%s is %s", (_, bump, crdOf, value, stored = undefined) => {
  const [old, next] = [crdOf(false), crdOf(true)];
  const errors = (crd) => errorsOf({ crd, object: widgetOf(value), old: stored && widgetOf(stored) });
  expect(errors(old)).toEqual([]);
  expect(errors(next).length > 0).toBe(bump === "major");
  expect(diffApis(apiOf(old), apiOf(next)).changes).toMatchObject([
    { bump, breaks: bump === "major" ? ["writers"] : [] },
  ]);
});
