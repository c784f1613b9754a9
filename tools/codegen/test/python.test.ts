import { constantName, modulePaths, packageName } from "@kindsmith/targets/python/names";
import { surface } from "@kindsmith/targets/python/surface";
import { expect, test } from "vitest";
import { crdFolder, widget } from "../../../tests/support/crds.js";
import { planOf } from "../../../tests/support/surfaces.js";
import { loadApi } from "../dist/index.js";

test.each([
  ["@kindsmith/python", {}, "kindsmith"],
  ["@acme/apis-python", {}, "acme_apis"],
  ["my.apis", {}, "my_apis"],
  ["3d", { "python-package": "shapes" }, "shapes"],
])("the npm name %s with %j is imported as %s", (name, options, expected) => {
  expect(packageName({ name, options })).toBe(expected);
});

test.each([
  ["3d", {}, "is not a name that Python can"],
  ["class", {}, "is not a name that Python can"],
  ["apis", { "python-package": "../up" }, "is not a name that Python can"],
  ["kubernetes-python", {}, "would hide the Python package"],
])("the npm name %s with %j is refused", (name, options, message) => {
  expect(() => packageName({ name, options })).toThrow(message);
});

test("every group version has a legal module of its own", () => {
  const expected = {
    "cert-manager.io/v1": "p/v1_34/cert_manager_io/v1",
    "a.b.io/v1": "p/v1_34/a_b_io/v1",
    "a-b.io/v1": "p/v1_34/a__b_io/v1",
    "a--b.io/v1": "p/v1_34/a____b_io/v1",
    "3scale.net/v1-2-0": "p/v1_34/_3scale_net/v1_2_0",
    "3scale.net/in": "p/v1_34/_3scale_net/in_",
  };
  const types = Object.keys(expected).map((module) => ({ module }));
  const paths = modulePaths("p", { prefix: "v1.34", api: { types } });
  expect(Object.fromEntries(paths)).toEqual(expected);
});

test.each([
  ["ConfigMap", "CONFIG_MAP"],
  ["CSIDriver", "CSI_DRIVER"],
  ["ServiceCIDR", "SERVICE_CIDR"],
  ["EC2NodeClass", "EC2_NODE_CLASS"],
  ["IPv6Pool", "IPV6_POOL"],
])("the constant of %s is %s", (kind, expected) => {
  expect(constantName(kind)).toBe(expected);
});

async function exportsOf(spec, kind = "Lamp") {
  const api = await loadApi([crdFolder(widget(spec, { group: "example.com", kind }))]);
  return surface(planOf(api))["acme.example_com.v1"];
}

const text = { type: "string" };
const pair = { type: "object", required: ["a", "b"], properties: { a: text, b: text } };
const keyedBy = (key) => ({
  type: "array",
  items: pair,
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": [key],
});

test("an apply type demands only list keys, and what the server replaces whole", async () => {
  const properties = {
    object: pair,
    map: { type: "object", additionalProperties: pair },
    byA: keyedBy("a"),
    byB: keyedBy("b"),
    atomicList: { type: "array", items: pair },
    atomicObject: { ...pair, "x-kubernetes-map-type": "atomic" },
    atomicMap: { type: "object", additionalProperties: pair, "x-kubernetes-map-type": "atomic" },
  };
  const exports = await exportsOf({ type: "object", required: ["object"], properties });
  const demanded = Object.entries(exports.LampSpecApply.optional).map(([key, { parts }]) => {
    const type = exports[parts.find((part) => part.export).export];
    return [key, Object.keys(type.required).join()];
  });
  expect(Object.fromEntries(demanded)).toEqual({
    object: "",
    map: "",
    byA: "a",
    byB: "b",
    atomicList: "a,b",
    atomicObject: "a,b",
    atomicMap: "a,b",
  });
  expect(Object.keys(exports.LampApply.required)).toEqual(["apiVersion", "kind"]);
  expect(Object.keys(exports.LampSpec.required)).toEqual(["object"]);
});

test("the API's own types keep their names, and an apply type or a constant gives way", async () => {
  const exports = await exportsOf({ type: "object", properties: { apply: pair } }, "VPC");
  expect(Object.keys(exports.VPCSpecApply.required)).toEqual(["a", "b"]);
  expect(Object.keys(exports.VPCSpecApply_.optional)).toEqual(["apply"]);
  expect(exports.VPC.kind).toBe("object");
  expect(exports.VPC_).toContain('"example.com", "v1", "VPC"');
});
