import { crd as engine } from "@kindsmith/validate/crd";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorsOf, problemsOf } from "../../../tests/support/crd-judge.js";
import { crdOf, widgetOf } from "../../../tests/support/crd-tables.js";
import { SCHEMA_KEYS } from "../src/crd/keywords.js";

const messagesOf = (schema, options) =>
  errorsOf({ object: crdOf({ schema }) }, options).map(({ message }) => message);
const widget = (spec) => widgetOf("example.com", { spec });

test("the bounds that are advised bring a rule within budget, and are nearly the largest that do", () => {
  const rule = "self.all(a, self.exists_one(b, a == b))";
  const spec = (most) => ({
    type: "object",
    properties: {
      names: { type: "array", maxItems: most, items: { type: "string", maxLength: most }, rule },
    },
  });
  const [message] = messagesOf(spec(undefined));
  const [, most] =
    /it fits with maxItems: (\d+) on spec\.names and maxLength: \1 on spec\.names\[\*\]$/.exec(
      message,
    );
  expect(messagesOf(spec(Number(most)))).toEqual([]);
  expect(messagesOf(spec(Math.ceil(most * 1.1)))).toEqual([
    expect.stringContaining("costs too much"),
  ]);
});

describe("an object that a program uses in two places is judged as two copies are", () => {
  const branches = [{ type: "integer" }, { type: "string" }];
  const names = { type: "array", items: { type: "string" } };
  const withRule = (schema, rule) => ({ ...schema, "x-kubernetes-validations": [{ rule }] });
  const holder = { type: "object", properties: { names } };
  const costly = "self.names.all(a, self.names.all(b, a.contains(b)))";

  test.each([
    [
      { a: { "x-kubernetes-int-or-string": true, anyOf: branches, oneOf: branches } },
      "within allOf",
    ],
    [{ a: withRule(holder, "size(self.names) > 0"), b: withRule(holder, costly) }, "on b.names[*]"],
  ])("%#", (properties, message) => {
    const crd = crdOf({ schema: "string" });
    crd.spec.versions[0].schema.openAPIV3Schema = { type: "object", properties };
    const problems = engine.check(crd.kind, crd);
    expect(problems).toEqual(engine.check(crd.kind, JSON.parse(JSON.stringify(crd))));
    expect(problems[0].message).toContain(message);
  });
});

test.each([
  ["self.max-size > 0", "did you mean max__dash__size?"],
  ["self.nmae == ''", 'did you mean "name"?'],
  ["name == ''", "did you mean self.name?"],
  ["self.name.length() > 0", "use size()"],
  ["self.name != null", "use has()"],
  ["self.name.matches('\\d')", "double the backslash"],
  ["self.name = 'a'", `unexpected "= 'a'" at character 11`],
  [`${"!(".repeat(20_000)}true${")".repeat(20_000)}`, "nested more than 250 levels deep"],
  [`[1]${".map(a, {a: a})".repeat(60)} == []`, "nested too deeply"],
])("the mistake in %.40s is explained", (rule, advice) => {
  const properties = { name: "string", "max-size": "integer" };
  expect(messagesOf({ type: "object", properties, rule })).toEqual([
    expect.stringContaining(advice),
  ]);
});

test("a function needs its minor, unless the stored CRD has the rule already", () => {
  const schema = { type: "string", rule: "isSemver(self)" };
  const options = { kubernetes: "1.33" };
  expect(messagesOf(schema, options)).toEqual([
    "does not compile: isSemver() needs Kubernetes 1.34",
  ]);
  expect(messagesOf(schema, { ...options, old: crdOf({ schema }) })).toEqual([]);
});

describe("any input gets an answer", () => {
  const check = (object) => engine.check("CustomResourceDefinition", object);
  const wellFormed = (problems) =>
    problems.every(({ steps, message }) => steps.length > 0 && message);

  test("as a schema", () => {
    const word = fc.constantFrom("object", "array", "string", "map", "set", "a", true, 1);
    const { schema } = fc.letrec((tie) => ({
      schema: fc
        .tuple(
          fc.constantFrom("object", "array", "string"),
          fc.dictionary(fc.constantFrom(...SCHEMA_KEYS.keys(), "rule", "a"), tie("value"), {
            maxKeys: 3,
          }),
        )
        .map(([type, rest]) => ({ type, ...rest })),
      value: fc.oneof(
        { maxDepth: 3 },
        word,
        fc.constant(null),
        tie("schema"),
        fc.array(tie("value"), { maxLength: 2 }),
      ),
    }));
    const property = fc.property(schema, (spec) => {
      const root = { type: "object", default: undefined, properties: { spec } };
      return wellFormed(check(crdOf({ version: { schema: { openAPIV3Schema: root } } })));
    });
    fc.assert(property, { seed: 21, numRuns: 2000 });
  });

  test("as a rule", () => {
    const tokens =
      "self . a ( ) [ ] { } ? : , 'x' 1 .5 1u - ! == < in && + null has size all map format dyn optional of";
    const rule = fc.array(fc.constantFrom(...tokens.split(" ")), { minLength: 1, maxLength: 7 });
    const property = fc.property(rule, (parts) =>
      wellFormed(
        check(crdOf({ schema: { type: "array", items: "string", rule: parts.join(" ") } })),
      ),
    );
    fc.assert(property, { seed: 21, numRuns: 2000 });
  });
});

describe("a custom resource's rules", () => {
  const properties = {
    name: { type: "string", maxLength: 3, pattern: "^a" },
    size: { type: "integer", rule: "self > 0" },
  };
  const crd = crdOf({ schema: { type: "object", properties } });
  const brief = (spec, old) =>
    problemsOf({ crd, object: widget(spec), old: old && widget(old) }).map(
      ({ severity, path, code }) => `${severity} ${path} ${code}`,
    );

  test("are skipped after a value that is too long, but not after one that fits no pattern", () => {
    expect(brief({ name: "aaaa", size: 0 })).toEqual([
      "error spec.name invalid",
      "warning spec.size not-checked",
    ]);
    expect(brief({ name: "b", size: 0 })).toEqual([
      "error spec.name invalid",
      "error spec.size invalid",
    ]);
  });

  test("only warn of what an update leaves as it is", () => {
    const spec = { name: "aaaa", size: 0 };
    expect(brief(spec, spec)).toEqual(["warning spec.name invalid", "warning spec.size invalid"]);
  });

  test("share one budget, and stop when it is spent", () => {
    const items = { type: "array", items: "integer", rule: "self.all(a, self.all(b, a >= 0))" };
    const object = widget(Array(100).fill(Array(400).fill(1)));
    expect(problemsOf({ crd: crdOf({ schema: { type: "array", items } }), object })).toMatchObject([
      { path: "spec[12]", message: expect.stringContaining("together cost more") },
    ]);
  });
});

test("of very many unknown fields, all are reported and the first get a suggestion", () => {
  const numbered = (name, value) =>
    Object.fromEntries(Array.from({ length: 500 }, (_, at) => [name + at, value]));
  const crd = crdOf({ schema: { type: "object", properties: numbered("prop", "string") } });
  const messages = problemsOf({ crd, object: widget(numbered("porp", "a")) }).map(
    ({ message }) => message,
  );
  expect(messages).toHaveLength(500);
  expect([messages[0], messages[499]]).toEqual([
    'unknown field; did you mean "prop0"?',
    "unknown field",
  ]);
});

test("CEL that cannot be checked is said to be so", () => {
  const spec = { selectors: [{ cel: { expression: "cel.bind(a, device.nope, a)" } }] };
  expect(engine.check("DeviceClass", { spec })).toMatchObject([
    { path: "spec.selectors[0].cel.expression", severity: "warning", code: "not-checked" },
  ]);
});
