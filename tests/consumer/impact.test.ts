import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectMarked, impact } from "../support/impact.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustKindsmith, typeErrors } from "../support/run.js";

const fixture = (name) => join(root, "tests/fixtures/impact", name);
const OVENS = [fixture("old.yaml"), fixture("new.yaml")];
const TSCONFIG =
  '{ /* mine */ "compilerOptions": { "strict": true, "module": "nodenext", "types": [] } }';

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
const loose = { heat: 1, grill: true }; // breaks field-removed
export const specs: V1OvenSpec[] = [loose];
const heatUp = (spec: { heat: number }) => spec.heat++;
const heated = { heat: 250 }; // may-break bound-tightened
heatUp(heated);
new V1Oven({ spec: heated }); // may-break field-removed
Object.assign(made, { spec: { grill: true } }); // breaks field-removed
(made as any).spec.grill; // breaks field-removed
export type Picked = Pick<V1OvenSpec, "heat" | "grill">; // breaks field-removed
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

  test("what passes through `any` is a doubt, or is named as left out", async () => {
    const files = {
      "a.ts": `import { V1Oven } from "apis/shop.test/v1";
import type { Client } from "@kindsmith/models/client";
declare const client: Client;
const parsed = JSON.parse("{}");
parsed.items[0].spec.grill; // may-break field-removed
parsed.grill;
parsed.other;
new V1Oven({ spec: parsed }); // may-break field-removed
client.apply(parsed);
client.apply({ apiVersion: "shop.test/v1", kind: "Oven", metadata: {}, spec: {} });
export const made = { apiVersion: parsed.version, kind: "Oven", metadata: {} };`,
    };
    const { findings, notChecked } = await impact(scratch(files), OVENS);
    expectMarked(files, findings);
    expect(notChecked.slice(1)).toEqual([
      "objects whose kind is known only at run time, at a.ts:9 and a.ts:11",
      "values of the type `any` with a field named as one that changed, at a.ts:6",
    ]);
  });

  test("each file is read with the config that lists it, and what was compiled is not", async () => {
    const use = (from) => `import { spec } from "${from}";
export const oven = { apiVersion: "shop.test/v1", kind: "Oven", metadata: {}, spec };`;
    const grilled = "export const spec = { grill: true };";
    const config = (options, more = {}) =>
      JSON.stringify({ compilerOptions: { composite: true, ...options }, ...more });
    const files = {
      "tsconfig.json": '{ "files": [], "references": [{ "path": "tsconfig.app.json" }], }',
      "tsconfig.app.json": config(
        { outDir: "out", paths: { "@/*": ["./src/*"], shared: ["./shared/dist/index.d.ts"] } },
        { include: ["src"], references: [{ path: "shared" }] },
      ),
      "src/spec.ts": `${grilled} // breaks field-removed`,
      "src/a.ts": use("@/spec"),
      "src/b.ts": use("shared"),
      "src/b.js": `${grilled}\n${use("").split("\n")[1]}`,
      "out/c.js": `${grilled}\n${use("").split("\n")[1]}`,
      "shared/tsconfig.json": config({ outDir: "dist" }),
      "shared/index.ts": `${grilled} // breaks field-removed`,
    };
    const { findings, notChecked } = await impact(scratch(files), OVENS);
    expectMarked(files, findings);
    expect(notChecked).toEqual([]);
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

describe("from 1.30 to 1.37", () => {
  const MINORS = ["1.30", "1.37"];
  const pod = (claim) =>
    `new V1Pod({ spec: { containers: [{ name: "a", image: "a" }], resourceClaims: [${claim}] } })`;

  test("an operator compiles once the lines that are left in the report are changed", async () => {
    const files = {
      "operator.ts": `import { connect, controller } from "@kindsmith/models/client";
import { V1RuleWithOperations } from "@kindsmith/models/v1.30/admissionregistration.k8s.io/v1";
import { V1StatefulSet } from "@kindsmith/models/v1.30/apps/v1";
import { V1HostIP, V1Pod } from "@kindsmith/models/v1.30/core/v1";
import { V1beta3FlowSchema } from "@kindsmith/models/v1.30/flowcontrol.apiserver.k8s.io/v1beta3"; // breaks kind-removed, breaks group-version-removed
const rule = { scope: "Cluster" }; // may-break enum-added
export const parts = [
  new V1RuleWithOperations(rule),
  new V1RuleWithOperations({ scope: "Cluster" }),
  new V1HostIP({}), // breaks field-required
];
export async function main() {
  const client = await connect({ fieldManager: "operator" });
  const [flows, pods] = [client.resource(V1beta3FlowSchema), client.resource(V1Pod)]; // breaks kind-removed
  await controller(client, V1StatefulSet, {
    async reconcile({ metadata, spec: set }) {
      const spec = { priorityLevelConfiguration: { name: "batch" } };
      await flows.apply({ metadata: { name: metadata.name }, spec }); // breaks kind-removed
      const claims = [{ name: "gpu", source: { resourceClaimName: "gpu" } }]; // breaks field-removed
      const made = await pods.create(${pod("...claims")});
      console.log(made.spec?.resourceClaims?.map((claim) => claim.source?.resourceClaimName)); // breaks field-removed
      if (!set) return;
      if (set.serviceName === "web") return;
      console.log(set.serviceName.length); // may-break field-optional
    },
  });
}`,
    };
    const cwd = scratch({ ...files, "tsconfig.json": TSCONFIG });
    expectMarked(files, (await impact(cwd, MINORS)).findings);

    const { findings } = await impact(cwd, [...MINORS, "--fix"]);
    const byHand = {
      6: ['"Cluster"', '"Cluster" as const'],
      8: ["", ""],
      10: ["{}", '{ ip: "10.0.0.1" }'],
      21: ["source?.", ""],
      24: ["serviceName.", "serviceName?."],
    };
    expect([...new Set(findings.map(({ line }) => String(line)))]).toEqual(Object.keys(byHand));
    expect(findings).toContainEqual(expect.objectContaining({ line: 8, change: "compile-error" }));
    const lines = readFileSync(join(cwd, "operator.ts"), "utf8").split("\n");
    const edited = lines.map((line, at) => line.replace(...(byHand[at + 1] ?? ["", ""])));
    writeFiles(cwd, { "operator.ts": edited.join("\n") });
    expect(await typeErrors(cwd, ["operator.ts"], ["--skipLibCheck"])).toBe("");
  });

  const claim = 'const claim = { name: "a", source: { resourceClaimName: "a" } };';

  test("an edit that would not compile is held back", async () => {
    const program = `import { V1Pod } from "@kindsmith/models/v1.30/core/v1";
${claim}
export const made = [${pod("claim")}, claim.source.resourceClaimName];`;
    const cwd = scratch({ "a.ts": program, "tsconfig.json": TSCONFIG });
    const { status, notFixed, fixable } = await impact(cwd, [...MINORS, "--fix"]);
    expect(readFileSync(join(cwd, "a.ts"), "utf8")).toBe(program.replace("v1.30", "v1.37"));
    expect([status, fixable]).toEqual([1, []]);
    expect(notFixed).toEqual([expect.stringContaining("Property 'source' does not exist")]);
  });

  test("a field is not moved to where the installed class would drop it", async () => {
    const program = `import { V1Pod } from "apis/v1.30/core/v1";\n${claim}\n${pod("claim")};`;
    const cwd = scratch({ "a.ts": program, "tsconfig.json": TSCONFIG });
    await mustKindsmith(["generate", "1.30", "--name", "apis", "--out", "generated"], { cwd });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(join(cwd, "generated/models"), join(cwd, "node_modules/apis"));
    const { fixed, notFixed } = await impact(cwd, ["node_modules/apis", "1.37", "--fix"]);
    expect(fixed).toEqual([]);
    expect(notFixed.join()).toMatch(/lacks the new minor.*lack their new place/);
  });

  test("only a fault that is new is said to break", async () => {
    const files = {
      "a.yaml": `apiVersion: apps/v1
kind: StatefulSet
metadata: { name: a }
spec:
  selector: { matchLabels: { a: a } }
  updateStrategy: { type: Wrong }
  template:
    metadata: { labels: { a: a } }
    spec: { containers: [{ name: a, image: a }] }
  volumeClaimTemplates:
    - metadata: { name: a }
      spec:
        accessModes: [ReadWriteOnce]
        resources: {} # breaks required`,
    };
    expectMarked(files, (await impact(scratch(files), MINORS)).findings);
  });
});
