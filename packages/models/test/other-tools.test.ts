import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { decode, toPlain } from "@kindsmith/models";
import { V1Lease, V1NetworkPolicyList } from "@kindsmith/models/v1.34";
import { validate } from "@kindsmith/models/validate";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { generateTarget, mustRun } from "../../../tests/support/run.js";

test("toPlain gives only plain objects, as cdk8s wants, and a list's item gets its kind", () => {
  const json = {
    metadata: { name: "a", creationTimestamp: "2024-05-01T12:00:00Z" },
    spec: { ingress: [{ from: [{ ipBlock: { cidr: "10.0.0.0/8" } }] }] },
  };
  const [policy] = decode(V1NetworkPolicyList, { items: [json] }).items;
  // A strict comparison also sees prototypes and undefined members.
  const expected = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", ...json };
  deepStrictEqual(toPlain([policy]), [expected]);
  expect(toPlain(undefined)).toBeUndefined();
});

test("every subpath of a package loads where require takes no ES module, as under Jest", async () => {
  const rule = { rule: "self.matches('^a')" };
  const fields = { name: { type: "string", maxLength: 9, "x-kubernetes-validations": [rule] } };
  const cwd = scratch({ "crd.json": JSON.stringify(sampleCrd("Lamp", "acme.io", fields)) });
  await generateTarget("models", [join(cwd, "crd.json")], cwd);
  const script = `
    for (const path of ["index", "client", "client-node", "crds", "quantity", "yaml"]) require(\`./models/dist/\${path}.js\`);
    const { V1Lamp } = require("./models/dist/acme.io/v1.js");
    const { validate } = require("./models/dist/validate.js");
    console.log(validate(V1Lamp, { metadata: { name: "a" }, spec: { name: "b" } })[0].path);`;
  const args = ["--no-experimental-require-module", "-e", script];
  expect((await mustRun(process.execPath, args, { cwd })).stdout).toBe("spec.name\n");
});

test("validate takes a Date from another realm for a time", () => {
  const lease = { metadata: { name: "a" }, spec: { renewTime: runInNewContext("new Date(0)") } };
  expect(validate(V1Lease, lease)).toEqual([]);
});
