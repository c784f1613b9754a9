import { compareSurfaces } from "@kindsmith/release/surface/compare";
import { target } from "@kindsmith/targets/go/index";
import { constantSuffix, fieldName, goModulePath } from "@kindsmith/targets/go/names";
import { describe, expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { packageOf, planOf, surfaceOf } from "../../../tests/support/surfaces.js";

const pathOf = (path, version) =>
  goModulePath({ name: "@acme/apis-go", version, options: path ? { "go-module": path } : {} });

test.each([
  [undefined, "0.0.0", "example.com/acme/apis"],
  ["github.com/acme/apis", "1.9.0", "github.com/acme/apis"],
  ["github.com/acme/apis", "2.0.0-beta.1", "github.com/acme/apis/v2"],
  ["github.com/acme/apis/v3", "3.1.0", "github.com/acme/apis/v3"],
  ["github.com/acme/apis/v3", "0.0.0", "github.com/acme/apis/v3"],
])("the module %s at %s is %s", (path, version, expected) => {
  expect(pathOf(path, version)).toBe(expected);
});

test.each(["https://a.io/b", "a.io/b/", "a.io/../b", "a.io/b c", 'a"\nb', "a.io/b/v1", "a.io/aux"])(
  "%j is no module path",
  (path) => expect(() => pathOf(path, "1.0.0")).toThrow("is not the path of a Go module"),
);

test.each([
  ["git+https://github.com/acme/apis.git", "github.com/acme/apis/packages/go/v2"],
  ["ssh://git@Git.acme.io:2222/team/sub/apis.git/", "git.acme.io/team/sub/apis/packages/go/v2"],
])("a module in the repository %s is %s", (url, expected) => {
  const repository = { url, directory: "packages/go" };
  expect(goModulePath({ name: "a", version: "2.1.0", options: {}, repository })).toBe(expected);
});

test("a module path cannot name another major version", () => {
  expect(() => pathOf("a.io/b/v2", "3.0.0")).toThrow("leave out /v2");
});

test("fields and constants are named as Go names them", () => {
  const keys = ["apiVersion", "caBundle", "clientId", "identity", "podIPs", "log.level", "3phase"];
  expect(keys.map(fieldName).join(" ")).toBe(
    "APIVersion CABundle ClientID Identity PodIPs LogLevel X3phase",
  );
  expect(["keep all", "", "!=", "é", -1, 0.5].map(constantSuffix).join(" ")).toBe(
    "KeepAll Empty NotEqual UE9 Minus1 0_5",
  );
});

test("a deprecation is a paragraph of its own, once", async () => {
  const fields = {
    a: { ...text, description: "The size. This field is deprecated." },
    b: { ...text, description: "The size.\n\nDeprecated: use c." },
  };
  const crd = widget(object(fields), {
    versions: [{ deprecated: true, deprecationWarning: "Use v2." }],
  });
  const types = (await packageOf("go", apiOf(crd)))["acme.io/v1/types.go"];
  expect(types).toContain("// Deprecated: Use v2.\ntype Widget struct");
  expect(types).toContain("\t//\n\t// Deprecated: This field is deprecated.\n\tA *string");
  expect(types).toContain("\t// The size.\n\t//\n\t// Deprecated: use c.\n\tB *string");
});

test("embedded minors are left to k8s.io/api", () => {
  const own = planOf(apiOf(widget(text)));
  const minor = { prefix: "v1.34", api: apiOf(widget(text, { group: "other.io" })) };
  expect(target.emit({ ...own, apis: [...own.apis, minor] })).toEqual(target.emit(own));
  expect(() => target.emit({ ...own, apis: [minor] })).toThrow("k8s.io/api");
});

test("groups that use each other are refused", () => {
  const api = apiOf(widget(text, { group: "a.io" }), widget(text, { group: "b.io" }));
  api.types["a.io/v1/Widget"].fields.at(-1).shape = { type: "ref", id: "b.io/v1/Widget" };
  api.types["b.io/v1/Widget"].fields.at(-1).shape = { type: "ref", id: "a.io/v1/Widget" };
  expect(() => target.emit(planOf(api))).toThrow("a.io/v1 and b.io/v1 use each other");
});

describe("the surface", () => {
  const FIELDS = { size: whole, mode: { ...text, enum: ["fast"] }, name: text };
  function surfaceWith({ fields = {}, required = ["name"], plan = {} }) {
    const api = apiOf(widget(object({ ...FIELDS, ...fields }, { required })));
    return surfaceOf({ "package.json": "{}" }, target.surface({ ...planOf(api), ...plan }));
  }

  test.each([
    ["a new description", { fields: { size: { ...whole, description: "How big." } } }, "none"],
    ["the /v2 of a major release", { plan: { version: "2.0.0" } }, "none"],
    ["a new optional field", { fields: { tags: list(object({ key: text })) } }, "minor"],
    ["a new enum value", { fields: { mode: { ...text, enum: ["slow", "fast"] } } }, "minor"],
    ["a field that may now be null", { fields: { size: { ...whole, nullable: true } } }, "minor"],
    ["a new required field", { fields: { id: text }, required: ["id", "name"] }, "major"],
    ["a field that becomes a pointer", { required: [] }, "major"],
    ["another integer type", { fields: { size: { ...whole, format: "int32" } } }, "major"],
    ["an enum that is lifted", { fields: { mode: text } }, "major"],
    [
      "a constant with another value",
      { fields: { mode: { ...text, enum: ["fast", "Fast"] } } },
      "major",
    ],
    ["another module path", { plan: { options: { "go-module": "a.io/b" } } }, "major"],
  ])("tells what %s calls for", (_, edit, bump) => {
    const changes = compareSurfaces(surfaceWith({}), surfaceWith(edit));
    const breaks = changes.some((change) => change.breaking);
    expect(breaks ? "major" : changes.length > 0 ? "minor" : "none").toBe(bump);
  });
});
