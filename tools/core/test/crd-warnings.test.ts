import { expect, test } from "vitest";
import { crdFolder, list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { loadApi } from "../src/sources/load.js";

async function warningsOf(spec) {
  const warnings = [];
  await loadApi([crdFolder(widget(spec))], { onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

test.each([
  [
    { type: "object", propertes: {} },
    'propertes is no key of a schema, so it has no effect; did you mean "properties"?',
  ],
  [
    list({ ...whole, anyOf: [{ maximun: 1 }] }),
    'maximun is no key of a schema, so it has no effect; did you mean "maximum"?',
  ],
  [object({ a: text }, { required: ["b"] }), 'required[0] names "b", which is not in properties'],
  [{ ...text, enum: ["a", true] }, "enum[1] is not of the type string; put it in quotes"],
  [
    object({ a: { ...whole, default: "3" } }),
    "a server would refuse this CRD: default must be an integer, not a string",
  ],
  [
    { ...whole, "x-kubernetes-validations": [{ rule: "self >" }] },
    "a server would refuse this CRD: rule does not compile: it ends too early",
  ],
])("%j gets a warning", async (spec, cause) => {
  const warnings = await warningsOf(spec);
  expect(warnings.map((each) => each.replace(/^.*0\.json:1:\d{3}: /, ""))).toEqual([cause]);
});

test("fields named like keys, nulls and open objects get none", async () => {
  const open = { required: ["b"], "x-kubernetes-preserve-unknown-fields": true };
  const properties = { ...text, nullable: true, enum: ["a", null] };
  expect(await warningsOf(object({ properties, maximun: whole }, open))).toEqual([]);
});
