import { model } from "@kindsmith/runtime/v1";
import { createValidator, validate } from "@kindsmith/validate";
import { cel } from "@kindsmith/validate/cel";
import { re2 } from "@kindsmith/validate/re2";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const full = createValidator({ cel, re2 });
const holder = (schema) => model("Holder", () => ({ value: schema }), { custom: true });
const withRule = (rule, schema = { type: "any" }) =>
  holder({ ...schema, checks: { rules: [rule] } });
const brief = (problems) =>
  problems.map((each) => `${each.severity} ${each.path}: ${each.message}`);

describe("what cannot be evaluated is reported as not checked", () => {
  test.each([
    ["no CEL engine", validate, withRule({ rule: "self == 'b'" })],
    ["no RE2 engine", validate, holder({ type: "string", checks: { pattern: "^b$" } })],
    [
      "a pattern in an alternative",
      validate,
      holder({ type: "string", checks: { oneOf: [{ pattern: "b" }, { maxLength: 0 }] } }),
    ],
    ["a pattern that is not RE2", full, holder({ type: "string", checks: { pattern: "(?=a)" } })],
    ["an unknown function", full, withRule({ rule: "self.isPalindrome()" })],
    ["a syntax error", full, withRule({ rule: "self ==" })],
    ["a result that is no boolean", full, withRule({ rule: "self" })],
  ])("%s", (_, check, Model) => {
    expect(check(Model, { value: "a" })).toMatchObject([
      { path: "value", severity: "warning", code: "not-checked" },
    ]);
  });

  test("rules over a value of the wrong type", () => {
    const Model = withRule({ rule: "self[0] > 0" }, { type: "array", items: { type: "integer" } });
    expect(full(Model, { value: ["a"] })).toMatchObject([
      { path: "value[0]", code: "wrong-type" },
      { path: "value", code: "not-checked" },
    ]);
  });
});

test.each([
  [{ rule: "false" }, "error value: fails the rule false"],
  [{ rule: "false", message: "too big" }, "error value: too big"],
  [{ rule: "false", messageExpression: "'is ' + string(self.a)" }, "error value: is 1"],
  [{ rule: "false", message: "plain", messageExpression: "self.b" }, "error value: plain"],
  [{ rule: "false", message: "here", fieldPath: ".a['x.y']" }, 'error value.a["x.y"]: here'],
  [{ rule: "self.b == 1" }, "error value: No such key: b, in the rule: self.b == 1"],
])("the message of %j", (rule, expected) => {
  expect(brief(full(withRule(rule), { value: { a: 1 } }))).toEqual([expected]);
});

// A new CRD may use these from 1.35, for which the cluster test has no server.
test.each([
  "self.sort() == [1, 2, 2, 3] && self.distinct() == [3, 2, 1] && self.reverse()[0] == 2",
  "self.sortBy(n, -n) == [3, 2, 2, 1] && self.slice(1, 3) == [2, 1]",
  "[self, [9]].flatten().last().value() == 9 && lists.range(3) == [0, 1, 2]",
  "self.all(ip, ip > 0) && semver('v1.02', true) == semver('1.2.0')",
])("%s", (rule) => {
  const value = [3, 2, 1, 2];
  expect(full(withRule({ rule }), { value })).toEqual([]);
  expect(full(withRule({ rule: `!(${rule})` }), { value })).toMatchObject([{ code: "invalid" }]);
});

describe("status", () => {
  const Status = model("Status", () => ({ ready: { type: "boolean" } }), { custom: true });
  const Meta = model("V1ObjectMeta", () => ({ name: { type: "string" } }));
  const kind = { apiVersion: "example.com/v1", kind: "Thing", plural: "things" };
  const Thing = model("Thing", () => ({ metadata: Meta, status: Status }), { custom: true, kind });
  const paths = (status, options) =>
    full(Thing, { metadata: { name: "a" }, status }, options).map(({ path }) => path);

  test("counts only for its unknown fields, as the server discards it", () => {
    expect(paths({ ready: "yes", redy: true })).toEqual(["status.redy"]);
  });

  test("is checked in full where the server keeps it, also in a list", () => {
    const options = { custom: true, kind: { ...kind, subresources: [] } };
    const Kept = model("Kept", () => ({ metadata: Meta, status: Status }), options);
    const List = holder({ type: "array", items: { type: "object", model: Kept } });
    const value = [{ metadata: { name: "a" }, status: { ready: "yes" } }];
    expect(full(List, { value })).toMatchObject([{ path: "value[0].status.ready" }]);
  });

  test("is checked in full on request", () => {
    expect(paths({ ready: "yes" }, { status: true })).toEqual(["status.ready"]);
  });
});

test.each([
  [0, []],
  [-1, ["error size: must be from 0 to 2147483647"]],
  [2 ** 31, ["error size: must be from 0 to 2147483647"]],
])("a scale subresource's count of %d", (size, expected) => {
  const options = { custom: true, replicasPath: ".size" };
  const Pool = model("Pool", () => ({ size: { type: "integer" } }), options);
  expect(brief(full(Pool, { size }))).toEqual(expected);
});

test.each(["banana", "34", 1.3])("%j is no minor", (kubernetes) => {
  expect(() => full(holder({ type: "any" }), {}, { kubernetes })).toThrow("a minor in quotes");
});

test("a custom kind with a name like a Secret's keeps its keys in paths", () => {
  const fields = () => ({ a: { type: "map", items: { type: "string" } } });
  const Store = model("V1SecretStore", fields, { custom: true });
  expect(full(Store, { a: { "x:y": 1 } })).toMatchObject([{ steps: ["a", "x:y"] }]);
});

test("a promise is no object", () => {
  const Model = holder({ type: "map", items: { type: "string" } });
  expect(brief(full(Model, { value: Promise.resolve({}) }))).toEqual([
    "error value: must be an object, not a Promise",
  ]);
});

test("a key named __proto__ is an ordinary key", () => {
  const Model = withRule({ rule: "self['__proto__'] == 1 && size(self) == 1" });
  expect(full(Model, JSON.parse('{"value":{"__proto__":1}}'))).toEqual([]);
});

test("a value that contains itself is refused", () => {
  const value = {};
  value.again = value;
  expect(full(holder({ type: "any" }), { value })[0].message).toMatch(/more than 500 levels/);
});

test("a pattern that makes JavaScript backtrack for ever gets its answer", () => {
  const Model = holder({ type: "string", checks: { pattern: "^(a+)+$" } });
  expect(full(Model, { value: `${"a".repeat(5000)}!` })).toMatchObject([{ code: "invalid" }]);
});

test("CEL's equality holds for any JSON value and its copy", () => {
  const Model = withRule({ rule: "self[0] == self[1] && self[0] in self && self[0] != [self[1]]" });
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(full(Model, { value: [value, structuredClone(value)] })).toEqual([]);
  });
  fc.assert(property, { seed: 6 });
});

test("CEL reads and writes addresses as Node does", () => {
  const Model = withRule({ rule: "string(ip(self[0])) == self[1]" });
  const groups = fc.array(fc.constantFrom("0", "0", "00a", "1", "F0"), {
    minLength: 8,
    maxLength: 8,
  });
  const property = fc.property(groups, (parts) => {
    const canonical = new URL(`http://[${parts.join(":")}]`).hostname.slice(1, -1);
    expect(full(Model, { value: [parts.join(":"), canonical] })).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
