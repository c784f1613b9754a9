import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { crdFolder, widget } from "../../../tests/support/crds.js";
import { documentsAt } from "../../../tests/support/files.js";
import { compileSchema } from "../../../tests/support/json-schema.js";
import { caseNames, cases, scratch } from "../../../tests/support/paths.js";
import { generateTarget, kindsmith } from "../../../tests/support/run.js";

describe("the cases", async () => {
  const crds = caseNames.map((name) => join(cases, name, "crd.yaml"));
  const folder = await generateTarget("json-schema", crds);
  // Without this, Ajv takes Object.prototype's `constructor` for the field of that name.
  const accepts = compileSchema(join(folder, "dist/all.json"), { ownProperties: true });

  test.each(caseNames)("%s", (name) => {
    const verdicts = (file) => new Set(documentsAt(join(cases, name, file)).map((d) => accepts(d)));
    expect(verdicts("valid.yaml")).toEqual(new Set([true]));
    // JSON Schema cannot express CEL.
    expect(verdicts("invalid.yaml")).toEqual(new Set([name === "cel-rules"]));
  });

  test.each([
    [{ apiVersion: "v1", kind: "Service" }, true],
    [{ apiVersion: "other.example.org/v1", kind: "Thing" }, true],
    [{ apiVersion: "enums.example.com/v2", kind: "Sieve" }, false],
    [{ apiVersion: "enums.example.com/v1", kind: "Seive" }, false],
  ])("of %j it says %s", (manifest, expected) => {
    expect(accepts(manifest)).toBe(expected);
  });
});

describe("kubeconform's layout", () => {
  test("has built-in kinds under each release, strict and not", async () => {
    const option = ["--option", "kubeconform=v1.34.3"];
    const folder = join(await generateTarget("json-schema", ["1.34", ...option]), "kubeconform");
    expect(readdirSync(folder)).toEqual(["v1.34.3-standalone", "v1.34.3-standalone-strict"]);
    const [lenient, strict] = readdirSync(folder).map((name) => join(folder, name));
    expect(readdirSync(lenient)).toEqual(readdirSync(strict));
    expect(readdirSync(strict)).toEqual(
      expect.arrayContaining([
        "pod-v1.json",
        "deployment-apps-v1.json",
        "event-v1.json",
        "event-events-v1.json",
        "rolebinding-rbac-v1.json",
      ]),
    );
    const verdicts = (manifest) =>
      [lenient, strict].map((each) => compileSchema(join(each, "configmap-v1.json"))(manifest));
    expect(verdicts({ data: { a: "b" } })).toEqual([true, true]);
    expect(verdicts({ metadata: { nmae: "a" } })).toEqual([true, false]);
    expect(verdicts({ data: { a: 1 } })).toEqual([false, false]);
  });

  test("has CRDs by group, strict and not", async () => {
    const crds = crdFolder(widget({ type: "object" }, { group: "example.com", kind: "BigWidget" }));
    const folder = await generateTarget("json-schema", [crds, "--option", "kubeconform=true"]);
    const verdicts = ["kubeconform", "kubeconform/lenient"].map((each) =>
      compileSchema(join(folder, each, "example.com/bigwidget_v1.json"))({ spec: { extra: 1 } }),
    );
    expect(verdicts).toEqual([false, true]);
  });

  test.each([
    ["1.34", 'expected true, master or releases such as 1.34.3, not "1.34"'],
    ["../up", 'not "../up"'],
    ["1.31.0", "1.31.0 is not a release of the API, which is Kubernetes 1.34"],
  ])("refuses the release %s", async (release, message) => {
    const out = scratch();
    const args = ["--target", "json-schema", "--option", `kubeconform=${release}`, "--out", out];
    const { status, stderr } = await kindsmith(["generate", "1.34", ...args]);
    expect(stderr).toContain(message);
    expect([status, existsSync(join(out, "json-schema"))]).toEqual([2, false]);
  });
});
