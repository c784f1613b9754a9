// No server past 1.34 can be run, so these verdicts were read in Kubernetes' sources.
import { join } from "node:path";
import { embeddedMinors } from "@kindsmith/codegen";
import { V1Pod as V1Pod134 } from "@kindsmith/models/v1.34/core/v1";
import { V1Pod } from "@kindsmith/models/v1.37/core/v1";
import { validate } from "@kindsmith/models/validate";
import { expect, test } from "vitest";
import { FORMATS } from "../../packages/validate/src/built-in/newer/declared.js";
import { UNDECLARED } from "../../packages/validate/src/built-in/newer/undeclared.js";
import table from "../../packages/validate/src/server/declared-rules.json";
import { declaredRuleTable, rulesIn } from "../../scripts/specs/declared-rules.mjs";
import settled from "../../tools/core/src/model/names/settled-names.json";
import { root } from "../support/paths.js";
import { kindsmith } from "../support/run.js";
import { errorsIn, readRows, rowFiles, validatorOf } from "../support/verdict-rows.js";

const pathsOf = (problems) => errorsIn(problems).map(({ path }) => path);

async function refusedIn(file, minor) {
  const args = ["validate", file, "--kubernetes", minor, "--format", "json"];
  const { stdout } = await kindsmith(args, { cwd: join(root, "tests/fixtures/newer-minors") });
  const { resources } = JSON.parse(stdout);
  return Object.fromEntries(resources.map(({ name, problems }) => [name, pathsOf(problems)]));
}

test("the command refuses what 1.37 refuses", async () => {
  expect(await refusedIn("should-fail.yaml", "1.37")).toEqual({
    "widgets.example.com": [],
    int32: ["count"],
    names: ["short", "long"],
    "image-volume": ["spec.template.spec.volumes[0].image.reference"],
    "init-resize": ["spec.initContainers[0].resizePolicy[0].restartPolicy"],
    "tol-word": ["spec.tolerations[0].value"],
    "a.example.com": ["spec.tokenRequests"],
    keytype: ["spec.volumes[0].projected.sources[0].podCertificate.keyType"],
    both: ["spec.sharedCounters"],
    g: ["spec.schedulingPolicy.gang", "spec.schedulingPolicy.gang.minCount"],
  });
});

test("and takes what it takes", async () => {
  const none = { includes: [], "1st": [], i: [], tol: [], s: [], "recreate-1-37": [] };
  expect(await refusedIn("should-pass.yaml", "1.37")).toEqual(none);
});

test("an older minor is not held to later rules", async () => {
  const older = { int32: [], "image-volume": [], "init-resize": [] };
  expect(await refusedIn("should-fail.yaml", "1.34")).toMatchObject({ ...older, names: [] });
  expect(await refusedIn("should-fail.yaml", "1.35")).toMatchObject(older);
});

test("the models' own validate follows the minor of the class", () => {
  const resizePolicy = [{ resourceName: "cpu", restartPolicy: "RestartContainer" }];
  const pod = {
    metadata: { name: "a" },
    spec: {
      containers: [{ name: "a", image: "a" }],
      initContainers: [{ name: "b", image: "a", resizePolicy }],
    },
  };
  expect(pathsOf(validate(V1Pod, pod))).toEqual([
    "spec.initContainers[0].resizePolicy[0].restartPolicy",
  ]);
  expect(pathsOf(validate(V1Pod134, pod))).toEqual([]);
});

const check = validatorOf("1.37");
const podGroup = (spec) => ({
  apiVersion: "scheduling.k8s.io/v1beta1",
  kind: "PodGroup",
  metadata: { name: "a" },
  spec: { schedulingPolicy: { basic: {} }, ...spec },
});
const claim = (name) => ({ name, resourceClaimName: "a" });

test.each([
  [{ priority: 0, priorityClassName: "", resourceClaims: [..."abcd"].map(claim) }, []],
  [{ priority: 1e9 + 1 }, ["spec.priority"]],
  [{ priorityClassName: "A" }, ["spec.priorityClassName"]],
  [{ schedulingPolicy: {} }, ["spec.schedulingPolicy"]],
  [{ schedulingPolicy: { gang: {} } }, ["spec.schedulingPolicy.gang.minCount"]],
  [{ schedulingPolicy: { gang: { minCount: 0 } } }, ["spec.schedulingPolicy.gang.minCount"]],
  [{ resourceClaims: [..."abcde"].map(claim) }, ["spec.resourceClaims"]],
  [{ resourceClaims: [..."aa"].map(claim) }, ["spec.resourceClaims[1]"]],
])("the declared rules judge a PodGroup with %j", (spec, paths) => {
  expect(pathsOf(check(podGroup(spec)))).toEqual(paths);
  expect(pathsOf(check(podGroup(spec), podGroup(spec)))).toEqual([]);
});

test("of what a real 1.34 server took, the newest minor refuses only what was tightened since", () => {
  const newest = validatorOf(embeddedMinors().at(-1));
  const taken = rowFiles.flatMap(readRows).filter(({ verdict }) => /accepted|warned/.test(verdict));
  expect(taken.length).toBeGreaterThan(400);
  const refusals = taken.flatMap(({ object, old }) =>
    errorsIn(newest(object, old) ?? []).map(({ path }) => path),
  );
  expect([...new Set(refusals)].sort()).toEqual([
    "spec.initContainers[0].resizePolicy[0].restartPolicy",
    "spec.sharedCounters",
    "spec.template.spec.volumes[0].image.reference",
  ]);
});

test("the tables name only known formats and classes", () => {
  const formats = JSON.stringify(table).match(/(?<=format=)[-\w]+/g);
  expect(formats.filter((name) => !(name in FORMATS))).toEqual([]);
  const classNames = Object.values(settled).flatMap(Object.values);
  expect(Object.keys(UNDECLARED).filter((name) => !classNames.includes(name))).toEqual([]);
});

test.each([
  [['k8s:beta(since: "1.37")=+k8s:format="k8s-short-name"'], ["format=k8s-short-name"]],
  [
    ["k8s:maximum=5 # a remark", "k8s:eachVal=+k8s:maxBytes=2"],
    ["maximum=5", "eachVal=maxBytes=2"],
  ],
  [["k8s:listType=map", "k8s:listMapKey=a", "k8s:listMapKey=b"], ["unique=a,b"]],
  [["k8s:listType=set", "k8s:customUnique"], []],
  [["k8s:ifEnabled(Gate)=+k8s:minimum=0", "k8s:ifDisabled(Gate)=+k8s:required"], []],
  [["k8s:required", "default=1"], []],
])("the tags %j declare %j", (tags, rules) => {
  expect(rulesIn(tags)).toEqual(rules);
});

test("an alpha tag counts only if some minor enforces it", () => {
  const alpha = (rule) => `k8s:alpha(since: "1.36")=+k8s:${rule}`;
  const minor = (name, ...tags) => ({ minor: name, facts: { tags: { "a/v1/T.f": tags } } });
  const embedded = [
    minor("1.36", alpha("minimum=1"), alpha("maximum=2")),
    minor("1.37", "k8s:minimum=1"),
  ];
  expect([...declaredRuleTable(embedded, { "a/v1": { T: "V1T" } })]).toEqual([
    ["V1T", { f: { "minimum=1": [36, 37] } }],
  ]);
});
