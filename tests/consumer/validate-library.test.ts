import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { decode } from "@kindsmith/models";
import * as v130 from "@kindsmith/models/v1.30";
import * as models from "@kindsmith/models/v1.34";
import { validate } from "@kindsmith/models/validate";
import { Quantity } from "@kindsmith/runtime/quantity";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { variantsOf } from "../cluster/validate/variants.js";
import { documentsAt } from "../support/files.js";
import { root } from "../support/paths.js";
import { errorsIn } from "../support/verdict-rows.js";

const { V1ConfigMap, V1CronJob, V1Deployment, V1Lease, V1NetworkPolicy, V1Pod, V1Secret } = models;
const manifests = documentsAt(join(root, "tests/fixtures/manifests"));
const classOf = (object) => Object.values(models).find((each) => each.is?.(object));
const brief = (problems) => problems.map(({ path, message }) => `${path}: ${message}`);
const metadata = { name: "a" };
const pod = (container, spec) => ({
  metadata,
  spec: { containers: [{ name: "a", image: "a", ...container }], ...spec },
});

describe("what it takes", () => {
  test.each(manifests.map((object) => [object.kind, object]))("a %s in every form", (_, object) => {
    const Model = classOf(object);
    const before = JSON.stringify(object);
    const instance = decode(Model, object);
    for (const value of [object, instance, { ...instance }])
      expect(errorsIn(validate(Model, value))).toEqual([]);
    expect(JSON.stringify(object)).toBe(before);
  });

  test("a running pod, as a server returns it", () => {
    const running = JSON.parse(readFileSync(join(root, "tests/fixtures/pod.json"), "utf8"));
    expect(errorsIn(validate(V1Pod, decode(V1Pod, running)))).toEqual([]);
  });

  test("dates, quantities and undefined members", () => {
    const lease = (renewTime) => ({ metadata, spec: { renewTime, holderIdentity: undefined } });
    expect(validate(V1Lease, lease(new Date()))).toEqual([]);
    expect(validate(V1Lease, new V1Lease(lease(new Date())))).toEqual([]);
    expect(brief(validate(V1Lease, lease(new Date(Number.NaN))))).toEqual([
      "spec.renewTime: is an invalid Date",
    ]);
    expect(validate(V1Lease, lease(new Date().toISOString()))[0].message).toMatch(/six fractional/);
    expect(validate(V1Pod, pod({ resources: { limits: { cpu: Quantity.parse("1") } } }))).toEqual(
      [],
    );
  });

  test("what needs decoding is copied, and the value itself is not touched", () => {
    const frozen = (part) => {
      if (typeof part === "object") Object.values(part ?? {}).forEach(frozen);
      return Object.freeze(part);
    };
    const value = pod(
      { args: ["a", null], env: null, tty: undefined, resources: { limits: { cpu: null } } },
      {
        nodeSelector: { "not a name": undefined, ["__proto__"]: null },
        hostname: 7,
        hostName: "a",
      },
    );
    expect(validate(V1Pod, frozen(value)).map(({ path, code }) => `${path}: ${code}`)).toEqual([
      "spec.hostname: wrong-type",
      "spec.hostName: unknown-field",
      "spec.nodeSelector.__proto__: invalid",
    ]);
  });

  test("client-node's names, except in a manifest", () => {
    const policy = (peer) => ({ metadata, spec: { ingress: [{ _from: [peer] }] } });
    expect(validate(V1NetworkPolicy, policy({ podSelector: {} }))).toEqual([]);
    expect(validate(V1NetworkPolicy, policy({}))).toMatchObject([
      { path: "spec.ingress[0].from[0]" },
    ]);
    expect(brief(validate(V1NetworkPolicy, policy({}), { manifest: true }))).toEqual([
      'spec.ingress[0]._from: unknown field; did you mean "from"?',
    ]);
  });

  test("a part of an object, and a list", () => {
    expect(brief(validate(models.V1Container, { name: "a" }))).toEqual(["image: is required"]);
    expect(
      validate(models.V1PodList, { items: [pod(), { ...pod(), metadata: {} }] }),
    ).toMatchObject([{ path: "items[1].metadata.name", code: "required" }]);
  });

  test("any JSON in any place, without throwing", () => {
    const property = fc.property(
      fc.constantFrom(...manifests),
      fc.jsonValue(),
      fc.nat(),
      (object, value, pick) => {
        const variants = [...variantsOf(object, () => [value])];
        for (const { steps, message } of validate(
          classOf(object),
          variants[pick % variants.length].make(),
        )) {
          expect(steps.length * message.length).toBeGreaterThan(0);
        }
      },
    );
    fc.assert(property, { seed: 6, numRuns: 1000 });
  });
});

test.each([
  [V1Pod, null, [": must be an object, not null"]],
  [V1Pod, { ...pod(), kind: "Job" }, ['kind: must be "Pod"']],
  [V1Pod, pod({ Args: [] }), ['spec.containers[0].Args: unknown field; did you mean "args"?']],
  [
    V1Pod,
    pod({}, { restartPolicy: "Nevre" }),
    ['spec.restartPolicy: must be one of "Always", "Never", "OnFailure"; did you mean "Never"?'],
  ],
  [
    V1Pod,
    pod({ image: 7 }),
    ["spec.containers[0].image: must be a string, not a number; put it in quotes"],
  ],
  [V1Pod, pod({}, { priority: 2 ** 31 }), ["spec.priority: must fit in a 32-bit integer"]],
  [
    V1Pod,
    pod({}, { nodeSelector: new Map() }),
    ["spec.nodeSelector: must be an object, not a Map"],
  ],
  [V1Pod, pod({ args: [null], env: null, resources: { limits: { cpu: null } } }), []],
  [
    V1Pod,
    pod(
      {
        resources: { requests: { cpu: "1001m", memory: "1gb" }, limits: { cpu: 1 } },
        volumeMounts: [{ name: "dta", mountPath: "/" }],
      },
      { volumes: [{ name: "data" }] },
    ),
    [
      'spec.containers[0].resources.requests.memory: must be a quantity such as "500m", "128Mi" or "2G"',
      "spec.containers[0].resources.requests.cpu: must not be more than the cpu limit",
      'spec.containers[0].volumeMounts[0].name: no volume is named "dta"; did you mean "data"?',
    ],
  ],
  [
    V1Deployment,
    { metadata, spec: { selector: { matchLabels: { app: "a" } }, template: pod() } },
    ['spec.template.metadata.labels: must match the selector, but do not for "app"'],
  ],
  [
    V1Secret,
    { metadata, data: { a: "aGk", b: "a-_b", c: "aGk=\n" } },
    ["data.a: must be standard, padded base64", "data.b: must be standard, padded base64"],
  ],
  [
    V1ConfigMap,
    { metadata, data: { a: "é".repeat(2 ** 19 + 1) } },
    [": must hold at most 1 MiB of data"],
  ],
  [
    V1ConfigMap,
    { metadata: { name: "a", creationTimestamp: "2025-02-30T00:00:00Z" } },
    ['metadata.creationTimestamp: must be a time such as "2025-01-31T08:00:00Z"'],
  ],
])("problems %#", (Model, value, expected) => {
  expect(brief(validate(Model, value))).toEqual(expected);
});

test.each([
  ["*/5 0-23/2 ? JAN,dec sun-sat", true],
  ["@daily", true],
  ["@every 90m", true],
  ["* * * *", false],
  ["60 * * * *", false],
  ["* * 0 * *", false],
  ["* * * * 7", false],
  ["*/0 * * * *", false],
  ["5-1 * * * *", false],
  ["TZ=UTC * * * * *", false],
])("the schedule %s", (schedule, valid) => {
  const jobTemplate = { spec: { template: pod({}, { restartPolicy: "Never" }) } };
  const problems = validate(V1CronJob, { metadata, spec: { schedule, jobTemplate } });
  expect(problems.map(({ path }) => path)).toEqual(valid ? [] : ["spec.schedule"]);
});

test("a rule that came with a later minor is a warning for an earlier one", () => {
  const labels = { app: "a" };
  const template = { ...pod({ image: undefined }), metadata: { labels } };
  const value = { metadata, spec: { selector: { matchLabels: labels }, template } };
  expect(validate(models.V1StatefulSet, value)).toMatchObject([{ severity: "error" }]);
  expect(validate(v130.V1StatefulSet, value)).toMatchObject([
    { severity: "warning", message: "is required (refused from Kubernetes 1.34)" },
  ]);
});

test.each([
  [models.V1RuleWithOperations, "scope"],
  [models.V1ExactDeviceRequest, "allocationMode"],
])("a value outside an enum that the spec lacks is one error %#", (Model, key) => {
  const problems = validate(Model, { [key]: "Other" }).filter(({ path }) => path === key);
  expect(problems).toMatchObject([{ severity: "error", code: "invalid" }]);
});

test("a success policy needs its rules", async () => {
  const { V1SuccessPolicy } = await import("@kindsmith/models/v1.34/batch/v1");
  expect(validate(V1SuccessPolicy, {})).toMatchObject([{ path: "rules", code: "required" }]);
});

test("the engines work from CommonJS", () => {
  const require = createRequire(import.meta.url);
  const engines = { ...require("@kindsmith/validate/cel"), ...require("@kindsmith/validate/re2") };
  const checks = { pattern: "b", rules: [{ rule: "self.matches('(?i)B')" }] };
  const Model = require("@kindsmith/runtime/v1").model(
    "A",
    () => ({ a: { type: "string", checks } }),
    { custom: true },
  );
  const check = require("@kindsmith/validate").createValidator(engines);
  expect(check(Model, { a: "b" })).toEqual([]);
  expect(check(Model, { a: "c" })).toMatchObject([{ code: "invalid" }, { code: "invalid" }]);
});

test("a browser bundle that validates a Deployment has no engine, and is at most 155 kB", () => {
  const contents = `
    import { encode } from "@kindsmith/models";
    import { V1Deployment } from "@kindsmith/models/v1.34/apps/v1";
    import { validate } from "@kindsmith/models/validate";
    const deployment = new V1Deployment();
    console.log(encode(V1Deployment, deployment), validate(V1Deployment, deployment));`;
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: root },
    ...{ bundle: true, minify: true, format: "esm", write: false, metafile: true },
  });
  expect(Object.keys(metafile.inputs).filter((path) => /cel|re2/.test(path))).toEqual([]);
  expect(outputFiles[0].contents.length).toBeLessThanOrEqual(155_000);
});
