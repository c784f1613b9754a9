import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectMarked, impact } from "../support/impact.js";
import { scratch } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { mustRun } from "../support/run.js";

const OLD = "flowcontrol.apiserver.k8s.io/v1beta3";
const level = (name, apiVersion = `${OLD} # breaks kind-removed`) => `apiVersion: ${apiVersion}
kind: PriorityLevelConfiguration
metadata: { name: ${name} }
spec: { type: Limited, limited: { limitResponse: { type: Reject } } }
`;
const pod = `apiVersion: v1
kind: Pod
metadata: { name: a }
spec:
  containers: [{ name: a, image: a }]
  resourceClaims:
    - name: gpu
      source: # breaks field-removed
        resourceClaimName: gpu
`;
const overlay = (patch = "") => `resources: [../base]\nnamePrefix: prod-\n${patch}`;
const shares = (target, value) => `patches:
  - target: { ${target} }
    patch: '[{ "op": "add", "path": "/spec/limited/nominalConcurrencyShares", "value": ${value} }]'
`;
const base = {
  "base/kustomization.yaml": "resources: [level.yaml]",
  "base/level.yaml": level("a"),
};

const repository = (files) => scratch({ ".git": "", ...files });

async function fix(files, args = []) {
  const cwd = repository(files);
  const report = await impact(cwd, ["1.30", "1.37", ...args, "--fix"]);
  const changed = Object.keys(files).filter(
    (it) => readFileSync(join(cwd, it), "utf8") !== files[it],
  );
  expect(report.fixed).toEqual(changed.sort());
  return { ...report, cwd };
}

describeWithPrograms(["helm", "kustomize"], "impact on what is built", () => {
  test("an overlay's objects are reported and fixed where they are written", async () => {
    const files = {
      ...base,
      "base/kustomization.yaml": "resources: [level.yaml, pod.yaml]",
      "base/pod.yaml": pod,
      "prod/kustomization.yaml": overlay(shares("kind: PriorityLevelConfiguration", 5)),
    };
    expectMarked(files, (await impact(repository(files), ["1.30", "1.37"])).findings);
    const { fixed, findings, cwd } = await fix(files);
    expect([fixed, findings]).toEqual([["base/level.yaml", "base/pod.yaml"], []]);
    const { stdout } = await mustRun("kustomize", ["build", "prod"], { cwd });
    expect(stdout).toMatch(/k8s\.io\/v1\n.*Shares: 5.*name: gpu\n {4}resourceClaimName/s);
  });

  test.each([
    ["a patch would lose its target", shares("version: v1beta3", 5), [], OLD],
    [
      "an overlay that was not built patches the kind",
      shares("kind: PriorityLevelConfiguration", 0),
      ["base"],
      "PriorityLevelConfiguration",
    ],
    ["one overlay would mean something else", shares("name: a", 0), [], undefined],
  ])("a base is not changed where %s", async (_, patch, paths, name) => {
    const overlays = {
      "dev/kustomization.yaml": overlay(),
      "prod/kustomization.yaml": overlay(patch),
    };
    const { fixed, notFixed, status } = await fix({ ...base, ...overlays }, paths);
    expect([fixed, status]).toEqual([[], 1]);
    const reason = `base/level.yaml, since the patches in prod/kustomization.yaml name \`${name}\``;
    expect(notFixed).toEqual(name ? [reason] : []);
  });

  test("a version is reported in both the patch and the object that it patches", async () => {
    const files = {
      ...base,
      "prod/kustomization.yaml": overlay("patches: [{ path: change.yaml }]"),
      "prod/change.yaml": level("a"),
    };
    const { fixed, findings } = await fix(files);
    expectMarked(files, findings);
    expect(fixed).toEqual([]);
  });

  test("a chart is rendered for the new minor, and only its plain files are changed", async () => {
    const choice = `{{ semverCompare ">=1.32-0" .Capabilities.KubeVersion.Version | ternary "flowcontrol.apiserver.k8s.io/v1" "${OLD}" }}`;
    const files = {
      "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0",
      "chart/values.yaml": "name: b",
      "chart/templates/plain.yaml": level("a"),
      "chart/templates/named.yaml": level('"{{ .Values.name }}"'),
      "chart/templates/careful.yaml": level("c", choice),
    };
    expectMarked(files, (await impact(repository(files), ["1.30", "1.37"])).findings);
    const { fixed, findings } = await fix(files);
    expect(fixed).toEqual(["chart/templates/plain.yaml"]);
    expect(findings.map(({ file }) => file)).toEqual(["chart/templates/named.yaml"]);
  });
});
