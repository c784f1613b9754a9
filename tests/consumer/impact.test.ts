import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root, scratch } from "../support/paths.js";
import { kindsmith, mustKindsmith, typeErrors } from "../support/run.js";

const fixture = (name) => join(root, "tests/fixtures/impact", name);
const OVENS = [fixture("old.yaml"), fixture("new.yaml")];
const TSCONFIG =
  '{ /* mine */ "compilerOptions": { "strict": true, "module": "nodenext", "types": [] } }';

async function impact(cwd, args) {
  const { status, stdout, stderr } = await kindsmith(["impact", ...args, "--format=json"], { cwd });
  expect(stdout, stderr).not.toBe("");
  return { status, ...JSON.parse(stdout) };
}

/** Each line that ends in a comment such as `breaks field-removed` has that finding, and no other has any. */
function expectMarked(files, findings) {
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const [, marks] = /(?:\/\/|#) ((?:breaks|may-break) [^\r]*)/.exec(line) ?? [];
      return marks?.split(", ").map((mark) => `${file}:${index + 1} ${mark}`) ?? [];
    }),
  );
  const found = findings.map((f) => `${f.file}:${f.line} ${f.verdict} ${f.change}`);
  expect([...new Set(found)].sort()).toEqual(marked.sort());
}

const oven = (spec) =>
  `apiVersion: shop.test/v1\nkind: Oven\nmetadata: { name: a }\nspec:\n${spec}\n`;

describe("an upgrade of CRDs", () => {
  test("is followed through a program's constants, spreads, helpers and calls", async () => {
    const files = {
      "src/shared.ts": `export const defaults = {
  heat: 300, // breaks bound-tightened
  grill: true, // breaks field-removed
};
export const unused = { heat: 900, grill: true };
export const specOf = (heat: number) => ({ heat });`,
      "src/main.ts": `import { V1Oven, type V1OvenSpec } from "@acme/apis/shop.test/v1";
import { connect } from "@acme/apis/client";
import { defaults, specOf } from "./shared.js";
declare const wanted: number;
new V1Oven({ spec: defaults });
new V1Oven({ spec: { ...{ heat: 999 }, heat: 200 } });
new V1Oven({ spec: specOf(250) });
new V1Oven({ spec: specOf(251) }); // breaks bound-tightened
new V1Oven({ spec: { heat: wanted } }); // may-break bound-tightened
new V1Oven({ spec: { heat: wanted ? 100 : 400 } }); // may-break bound-tightened
new V1Oven({ spec: { heat: wanted ? 100 : 200 } });
function make(heat: number) {
  return new V1Oven({ spec: { heat } });
}
make(10);
make(500); // breaks bound-tightened
const later = { heat: 300 }; // may-break bound-tightened
later.heat = 100;
const made = new V1Oven({ spec: later }); // may-break field-removed
console.log(made.spec?.grill); // breaks field-removed
console.log(made.spec?.heat, { grill: 1 }.grill);
const { grill } = made.spec!; // breaks field-removed
made.spec!.heat = 260; // breaks bound-tightened
export const part: V1OvenSpec = { grill: false }; // breaks field-removed
export async function send() {
  const ovens = (await connect({ fieldManager: "me" })).resource(V1Oven);
  await ovens.patch("a", { spec: { heat: 270 } }); // breaks bound-tightened
  return (await ovens.get("a")).spec?.grill; // breaks field-removed
}`,
      "src/stack.ts": `import { Oven } from "@acme/apis-pulumi/shop.test/v1";
const oven = new Oven("a", { spec: { heat: 280 } }); // breaks bound-tightened
export const grill = oven.spec.grill; // breaks field-removed
export const plain = { apiVersion: "shop.test/v1", kind: "Oven", metadata: {}, spec: { grill: true } }; // breaks field-removed`,
      "oven.yaml": oven(
        "  heat: 251 # breaks bound-tightened\n  grill: true # breaks field-removed",
      ),
      "fine.yaml": oven("  heat: 250"),
      "crd.yaml": readFileSync(OVENS[0], "utf8"),
      "main.go": "package main\nvar o = v1.Oven{}\nvar g = o.Spec.Grill // may-break field-removed",
      "main.py": "from apis import Oven\nOven(spec=dict(grill=True))  # may-break field-removed",
      "other.py": "grill = 1",
    };
    const cwd = scratch({ ...files, "tsconfig.json": TSCONFIG });
    const targets = ["--target", "models,pulumi", "--name", "@acme/apis", "--out", "generated"];
    await mustKindsmith(["generate", OVENS[0], ...targets], { cwd });
    mkdirSync(join(cwd, "node_modules/@acme"), { recursive: true });
    symlinkSync(join(cwd, "generated/models"), join(cwd, "node_modules/@acme/apis"));
    symlinkSync(join(cwd, "generated/pulumi"), join(cwd, "node_modules/@acme/apis-pulumi"));
    const { findings, status, notChecked } = await impact(cwd, [
      "node_modules/@acme/apis",
      OVENS[1],
    ]);
    expectMarked(files, findings);
    expect(status).toBe(1);
    expect(notChecked).toEqual([expect.stringContaining("3 Go or Python files")]);
  });

  test("finds writes with no package installed, and says what that hides", async () => {
    const files = {
      "a.ts":
        'import { V1Oven } from "@acme/apis/shop.test/v1";\nnew V1Oven({ spec: { grill: true } }); // breaks field-removed',
    };
    const { findings, notChecked, unaffected } = await impact(scratch(files), OVENS);
    expectMarked(files, findings);
    expect(notChecked.join()).toContain("not installed");
    expect(unaffected).toBe(1);
  });

  test("a changed default may break what leaves the field out", async () => {
    const crd = (heat) =>
      readFileSync(OVENS[0], "utf8").replace("integer", `integer, default: ${heat}`);
    const files = {
      "m/a.yaml": oven("  grill: true").replace("spec:", "spec: # may-break default-changed"),
      "m/b.yaml": oven("  heat: 1"),
    };
    const cwd = scratch({ ...files, "old.yaml": crd(1), "new.yaml": crd(2) });
    const { findings, status } = await impact(cwd, ["old.yaml", "new.yaml", "m"]);
    expectMarked(files, findings);
    expect(status).toBe(0);
  });

  test.each([
    ["text", "a.yaml:5:3: breaks: spec.grill: Removed."],
    ["markdown", "## Breaks\n\n- a.yaml:5:3: `spec.grill`: Removed."],
    ["github", "a.yaml,line=5,col=3::spec.grill: Removed."],
    ["sarif", '"ruleId":"field-removed","level":"error"'],
  ])("is told as %s", async (format, text) => {
    const cwd = scratch({ "a.yaml": oven("  grill: true") });
    const { stdout } = await kindsmith(["impact", ...OVENS, "--format", format], { cwd });
    expect(stdout).toContain(text);
    if (format === "sarif") expect(JSON.parse(stdout).runs[0].results).toHaveLength(1);
  });

  test("an object without a kind is named as left out", async () => {
    const files = { "a.yaml": oven("  grill: true").replace("kind: Oven", ""), "b.yaml": oven("") };
    const { notChecked } = await impact(scratch(files), OVENS);
    expect(notChecked).toEqual(["a.yaml: an object without apiVersion or kind"]);
  });

  test("what cannot be read is never passed", async () => {
    const { status, notChecked } = await impact(
      scratch({ "a.yaml": "a: [", "b.yaml": oven("  heat: 1") }),
      OVENS,
    );
    expect([status, notChecked]).toEqual([2, [expect.stringContaining("a.yaml:")]]);
    expect((await kindsmith(["impact", ...OVENS], { cwd: scratch() })).status).toBe(2);
  });
});

test("a Pulumi program, an operator and their manifests move from 1.30 to 1.37", async () => {
  const level = (shares) => `apiVersion: flowcontrol.apiserver.k8s.io/v1beta3 # breaks kind-removed
kind: PriorityLevelConfiguration
metadata: { name: batch }
spec: { type: Limited, limited: { nominalConcurrencyShares: ${shares}, limitResponse: { type: Reject } } }
`;
  const files = {
    "stack.ts": `import * as k8s from "@kindsmith/pulumi-types/v1.30";
new k8s.flowcontrol.v1beta3.FlowSchema("f", { // breaks kind-removed
  spec: { priorityLevelConfiguration: { name: "batch" } },
});
new k8s.core.v1.Pod("p", {
  spec: {
    containers: [{ name: "a", image: "a" }],
    resourceClaims: [{ name: "gpu", source: { resourceClaimName: "gpu" } }], // breaks field-removed
  },
});`,
    "operator.ts": `import { V1Pod } from "@kindsmith/models/v1.30/core/v1";
import { V1beta3FlowSchema } from '@kindsmith/models/v1.30/flowcontrol.apiserver.k8s.io/v1beta3'; // breaks kind-removed, breaks group-version-removed
export const flow = new V1beta3FlowSchema({ // breaks kind-removed
  metadata: { name: "f" },
  spec: { priorityLevelConfiguration: { name: "batch" } },
});
const claim = {
  name: "gpu",
  source: { // breaks field-removed
    resourceClaimTemplateName: "gpu", // shared
  },
};
export const pod = new V1Pod({ spec: { containers: [{ name: "a", image: "a" }], resourceClaims: [claim] } });`,
    "pod.yaml": `\ufeffapiVersion: v1
kind: Pod
metadata: { name: a }
spec:
  containers: [{ name: a, image: a }]
  resourceClaims:
    - source: # breaks field-removed
        resourceClaimName: gpu # mine
      name: gpu
    - { name: b, source: { resourceClaimName: b } } # breaks field-removed
---
${level(5)}`.replaceAll("\n", "\r\n"),
    // No shares meant 30 in the old version, and mean none in the new.
    "zero.yaml": level(0),
  };
  const cwd = scratch({ ...files, "tsconfig.json": TSCONFIG });
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  expectMarked(files, (await impact(cwd, ["1.30", "1.37"])).findings);

  const { fixed, findings } = await impact(cwd, ["1.30", "1.37", "--fix"]);
  expect(fixed).toEqual(["operator.ts", "pod.yaml", "stack.ts"]);
  expectMarked({ "zero.yaml": files["zero.yaml"] }, findings);
  expect(read("pod.yaml")).toBe(
    files["pod.yaml"]
      .replace("source: # breaks field-removed\r\n  ", "# breaks field-removed\r\n")
      .replace("source: { resourceClaimName: b }", "resourceClaimName: b")
      .replace("v1beta3", "v1"),
  );
  expect(read("operator.ts") + read("stack.ts")).not.toMatch(/v1\.30|beta3|source:/);
  expect(read("operator.ts")).toContain('resourceClaimTemplateName: "gpu", // shared\n};');
  expect(await typeErrors(cwd, ["operator.ts", "stack.ts"], ["--skipLibCheck"])).toBe("");
  await mustKindsmith(["validate", "pod.yaml", "--kubernetes", "1.37"], { cwd });
});
