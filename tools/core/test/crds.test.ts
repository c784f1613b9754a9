import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { kindsOf } from "../../../tests/support/apis.js";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { InputError } from "../src/input-error.js";
import { readCrds } from "../src/sources/crd/read.js";
import { Node } from "../src/sources/io/node.js";
import { loadApi } from "../src/sources/load.js";
import { embeddedApi } from "../src/sources/snapshot/embedded.js";

const base = embeddedApi("1.34");
const read = (...crds) =>
  readCrds(
    crds.map((crd) => new Node(crd, { file: "crd" })),
    base,
  );
const withField = (schema) => read(sampleCrd("Widget", "acme.io", { it: schema }));
const edited = (edit, crd = sampleCrd()) => {
  edit(crd, crd.spec.versions[0]);
  return crd;
};
const string = { type: "string" };
const ANY = { type: "any", nullable: true };
const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };

test.each([
  [
    "int-or-string",
    { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, string], pattern: "^a" },
    { type: "int-or-string", checks: { pattern: "^a" } },
  ],
  ["any value", PRESERVE, { type: "any" }],
  ["a free-form object", { type: "object", ...PRESERVE }, { type: "map", values: ANY }],
  ["a time", { ...string, format: "date-time" }, { type: "time" }],
  ["nullable", { ...string, nullable: true }, { ...string, nullable: true }],
  ["a falsy default", { type: "boolean", default: false }, { type: "boolean", default: false }],
  ["a mixed enum", { ...PRESERVE, enum: [0, "0", [1], 0] }, { type: "any", enum: [0, "0", [1]] }],
  ["a bound of zero", { type: "number", minimum: 0 }, { type: "number", checks: { minimum: 0 } }],
  [
    "a map of nested lists",
    {
      type: "object",
      additionalProperties: { type: "array", items: { type: "array", items: string } },
    },
    { type: "map", values: { type: "array", items: { type: "array", items: string } } },
  ],
  [
    "list semantics",
    { type: "array", items: string, "x-kubernetes-list-type": "set" },
    { type: "array", items: string, listType: "set" },
  ],
])("reads %s", (_, schema, shape) => {
  expect(withField(schema).types["acme.io/v1/WidgetSpec"].fields).toEqual([{ name: "it", shape }]);
});

test("oneOf checks an object and leaves its fields", () => {
  const oneOf = [{ required: ["a"] }, { required: ["b"] }];
  const { types } = withField({ type: "object", properties: { b: string, a: string }, oneOf });
  expect(types["acme.io/v1/WidgetSpecIt"]).toMatchObject({
    className: "V1WidgetSpecIt",
    fields: [{ name: "a" }, { name: "b" }],
    checks: { oneOf },
  });
});

test("an embedded resource needs apiVersion and kind, and borrows ObjectMeta", () => {
  const { types } = withField({
    type: "object",
    "x-kubernetes-embedded-resource": true,
    ...PRESERVE,
  });
  const { fields, open } = types["acme.io/v1/WidgetSpecIt"];
  expect(fields.map(({ name, required }) => [name, required])).toEqual([
    ["apiVersion", true],
    ["kind", true],
    ["metadata", undefined],
  ]);
  expect([open, types[fields[2].shape.id].borrowed]).toEqual([true, true]);
});

test("unserved versions have no types, and deprecated ones say why", () => {
  const api = read(
    edited((crd, v1) => {
      const old = { ...v1, storage: false, deprecated: true, deprecationWarning: "use v1" };
      crd.spec.versions.push({ ...old, name: "v1beta1" }, { ...old, name: "v0", served: false });
    }),
  );
  expect(kindsOf(api)).toEqual(["acme.io/v1/Widget", "acme.io/v1beta1/Widget"]);
  expect(api.types["acme.io/v1beta1/Widget"].deprecated).toBe("use v1");
  expect(api.unserved).toEqual([{ group: "acme.io", version: "v0", kind: "Widget" }]);
});

test("a CRD that a cluster kept from v1beta1 keeps every field, even with no schema", () => {
  const { types } = read(
    edited((crd, v1) => {
      crd.spec.preserveUnknownFields = true;
      crd.spec.versions.push({ name: "v2", served: true });
      v1.storage = true;
    }),
  );
  const open = ["v1/Widget", "v1/WidgetSpec", "v2/Widget"].map((id) => types[`acme.io/${id}`].open);
  expect(open).toEqual([true, true, true]);
});

test("a CRD and the server's defaulted copy of it count once", () => {
  const stored = edited((crd, v1) => {
    Object.assign(crd.spec.names, { listKind: "WidgetList", singular: "widget" });
    Object.assign(v1, { subresources: {}, deprecated: false });
    crd.spec.conversion = { strategy: "None" };
  });
  expect(read(sampleCrd(), stored)).toEqual(read(sampleCrd()));
});

test("adding a field changes no other type's name", () => {
  const object = { type: "object", properties: { x: string } };
  const before = { ref: object, spec: { type: "object", properties: { ref: object } } };
  const ids = (properties) => Object.keys(read(sampleCrd("Widget", "acme.io", properties)).types);
  expect(ids({ ...before, another: object })).toEqual(expect.arrayContaining(ids(before)));
});

const deep = Array.from({ length: 101 }).reduce((items) => ({ type: "array", items }), string);

test.each([
  [/:1:1: at apiVersion: this is a v1beta1 CRD/, (crd) => (crd.apiVersion += "beta1")],
  [/:6:3: at spec.group: expected a lower-case domain/, (crd) => (crd.spec.group = "../../x.io")],
  [/:6:3: at spec.group: .*Helm template/, (crd) => (crd.spec.group = "{{ .Values.group }}")],
  [/at spec.names.kind: expected up to 63/, (crd) => (crd.spec.names.kind = "A*/B")],
  [/at spec.scope: expected Namespaced or Cluster/, (crd) => delete crd.spec.scope],
  [/at spec.versions: expected at least one/, (crd) => (crd.spec.versions = [])],
  [/at spec.versions\[0\].name: expected up to 63/, (_, v1) => (v1.name = "v1/..")],
  [/:12:7: at spec.versions\[0\]: this version has no schema/, (_, v1) => delete v1.schema],
  [/acme.io\/v1 Widget is also defined at .*:12:7/, (crd, v1) => crd.spec.versions.push({ ...v1 })],
  [/cannot use \$ref/, (_, v1) => (v1.schema.openAPIV3Schema.properties.a = { $ref: "#/b" })],
  [/more than 100 levels deep/, (_, v1) => (v1.schema.openAPIV3Schema.properties.a = deep)],
  [
    /a.type: expected object or/,
    (_, v1) => (v1.schema.openAPIV3Schema.properties.a = { type: "int" }),
  ],
])("refuses with %s", async (message, edit) => {
  const folder = scratch({ "crd.yaml": stringify(edited(edit)) });
  await expect(loadApi([join(folder, "crd.yaml")])).rejects.toThrow(message);
});

test("any value at any place in a CRD is read, or is an InputError", () => {
  const rich = sampleCrd("Widget", "acme.io", {
    a: { type: "array", items: { ...string, enum: ["x"], default: "x", maxLength: 1 } },
    b: {
      type: "object",
      additionalProperties: string,
      "x-kubernetes-validations": [{ rule: "true" }],
    },
    c: { type: "object", properties: { d: string }, required: ["d"], not: { required: ["e"] } },
  });
  const slots = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(typeof value === "object" ? slots(value) : []),
    ]);
  fc.assert(
    fc.property(fc.nat(slots(rich).length - 1), fc.jsonValue({ maxDepth: 2 }), (index, value) => {
      const crd = JSON.parse(JSON.stringify(rich));
      const [holder, key] = slots(crd)[index];
      holder[key] = value;
      try {
        read(crd);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
