import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { object, text, widget } from "../../../tests/support/crds.js";
import { documentsAt } from "../../../tests/support/files.js";
import { caseNames, cases, scratch, writeFiles } from "../../../tests/support/paths.js";
import {
  generatePulumi,
  programOf,
  pulumi,
  record,
  resolved,
} from "../../../tests/support/pulumi.js";
import { typeErrors } from "../../../tests/support/run.js";

function crd(kind, properties, { group = "odd.example.com", name = "v1", status, ...root } = {}) {
  const version = { name, root: object(properties, root), subresources: status && { status } };
  return JSON.stringify(widget({}, { group, kind, versions: [version] }));
}

const template = object({ image: { ...text, description: "Said once." } }, { required: ["image"] });
const phase = object({ phase: { ...text, enum: ["Up", "Down"] } });

/** Legal CRDs whose names meet those that the target makes up or that Pulumi keeps. */
const ODD = [
  crd("Gate", {
    spec: object({ patch: object({ op: text }), size: text }, { required: ["size"] }),
  }),
  crd("GatePatch", { spec: object({ diff: text }) }),
  crd("GateArgs", {}),
  crd("Promise", { spec: object({ toString: text, constructor: text, empty: object({}) }) }),
  crd("Ticket", { id: text, urn: text, getProvider: text, constructor: text, "a-b": text }),
  crd(
    "Fleet",
    { spec: object({ web: template, worker: template }), status: phase },
    {
      status: {},
      required: ["spec"],
    },
  ),
  crd("Note", { status: phase }),
  crd("Twin", {}, { group: "a-b.example.com", name: "default" }),
  crd("Twin", {}, { group: "a.b.example.com", name: "input" }),
  crd("Night-Drop", {}, { group: "3d.example.js", name: "index" }),
].join("\n---\n");

const TYPE_TESTS = `
import * as apis from "@acme/apis";
import { Fleet, FleetPatch, Gate, GatePatch, GatePatch_, Note, Promise, Ticket } from "@acme/apis/odd.example.com/v1";
import type * as inputs from "@acme/apis/types/input";
import type * as pulumi from "@pulumi/pulumi";

const fleet = new Fleet("a", { spec: { worker: { image: "a" } } });
export const phase: pulumi.Output<"Up" | "Down"> = fleet.status.phase;
export const uid: pulumi.Output<string> = fleet.metadata.uid;
export const meta: inputs.meta.v1.ObjectMeta = { name: fleet.metadata.name };
new Fleet("a", { spec: fleet.spec });
new FleetPatch("a", { spec: { worker: {} } });
// @ts-expect-error
new Fleet("a");
// @ts-expect-error
new Fleet("a", { spec: { worker: {} } });
// @ts-expect-error
new Fleet("a", { spec: {}, status: {} });
new Note("a", { status: { phase: "Up" } });

export const nested: inputs.odd_example_com.v1.GateSpecPatch_ = { op: "add" };
export const partial: inputs.odd_example_com.v1.GateSpecPatch = { patch: nested };
new Gate("a", { spec: { size: "a", patch: nested } });
new GatePatch_("a", { spec: { patch: nested } });
new GatePatch("a", { spec: { diff: "a" } });

new Promise("a", { spec: {} });
new Promise("a", { spec: { toString: "a", empty: {} } });
// @ts-expect-error
new Promise("a", { spec: { toString: 1 } });
// @ts-expect-error
new Promise("a", { spec: { empty: { pruned: 1 } } });
export const id: pulumi.Output<pulumi.ID> = new Ticket("a", { "a-b": "a" }).id;

new apis.a_b_example_com.default.Twin("a");
new apis.a_b_example_com_.input.Twin("a");
new apis._3d_example_js.index.Night_Drop("a");
`;

const valid = caseNames.flatMap((name) => documentsAt(join(cases, name, "valid.yaml")));

describe.each([
  ["beside our packages", []],
  ["standalone", ["--standalone"]],
])("a package of CRDs, %s", (_, flags) => {
  let generated = null;
  beforeAll(async () => {
    const files = caseNames.map((name) => join(cases, name, "crd.yaml"));
    const odd = join(scratch({ "odd.yaml": ODD }), "odd.yaml");
    generated = await generatePulumi([...files, odd], flags);
  });
  const read = (path) => readFileSync(join(generated.folder, path), "utf8");
  const odd = () => generated.load("odd.example.com/v1");

  test("registers each valid.yaml whole, under its token", async () => {
    const requests = await record(pulumi, () => {
      valid.forEach(
        (each, i) => void new (generated.load(each.apiVersion)[each.kind])(`${i}`, each),
      );
    });
    const sent = requests.sort((a, b) => a.name - b.name).map(({ type, inputs }) => [type, inputs]);
    expect(sent).toEqual(valid.map((each) => [`kubernetes:${each.apiVersion}:${each.kind}`, each]));
  });

  test("depends on our packages unless it is standalone", () => {
    const code = readdirSync(join(generated.folder, "dist"), { recursive: true })
      .filter((path) => /[^/\\]\.(js|d\.ts)$/.test(path) && !path.endsWith("example.js"))
      .map((path) => read(`dist/${path}`));
    const imported = new Set(code.join("").match(/(?<=")@kindsmith\/[\w-]+/g));
    const declared = Object.keys(JSON.parse(read("package.json")).dependencies ?? {});
    const expected = flags.length > 0 ? [] : ["@kindsmith/pulumi-types", "@kindsmith/runtime"];
    expect([[...imported].sort(), declared]).toEqual([expected, expected]);
  });

  // The install tests compile a standalone package, and the rest does not depend on the flag.
  if (flags.length > 0) return;

  test("compiles, and takes each case's valid.yaml as an argument", async () => {
    const { folder } = generated;
    writeFiles(folder, { "valid.ts": programOf(valid), "types.mts": TYPE_TESTS });
    expect(await typeErrors(folder, ["valid.ts", "types.mts"])).toBe("");
  });

  test("writes a repeated shape once for inputs and once for patches", () => {
    expect(read("dist/types/odd.example.com/v1/input.d.ts").match(/Said once/g)).toHaveLength(2);
  });

  test("aliases a kind's other versions, and marks a deprecated one", async () => {
    const [{ apiVersion, kind }] = documentsAt(
      join(cases, "versions-unserved-deprecated/valid.yaml"),
    );
    const [group] = apiVersion.split("/");
    const Patch = generated.load(`${group}/v1`)[`${kind}Patch`];
    const [{ aliasesList }] = await record(pulumi, () => new Patch("a"));
    expect(aliasesList.map((alias) => alias.spec.type)).toEqual(
      ["v1-2-0", "v1alpha1", "v1beta1"].map((each) => `kubernetes:${group}/${each}:${kind}Patch`),
    );
    expect(read(`dist/${group}/v1beta1.d.ts`)).toMatch(
      /@deprecated .*\s+\*\/\nexport declare class/,
    );
    expect(existsSync(join(generated.folder, `dist/${group}/v1alpha1.js`))).toBe(false);
  });

  test("status is an output, and an input only without the status subresource", async () => {
    const args = { spec: {}, status: { phase: "Up" } };
    let fleet = null;
    const program = () => {
      fleet = new (odd().Fleet)("fleet", args);
      new (odd().Note)("note", args);
    };
    const requests = await record(pulumi, program, { status: { phase: "Down" } });
    const sent = Object.fromEntries(requests.map(({ name, inputs }) => [name, inputs.status]));
    expect(sent).toEqual({ fleet: undefined, note: { phase: "Up" } });
    expect(await resolved(fleet.status.phase)).toBe("Down");
  });

  test("a top-level field that Pulumi would drop is an error", async () => {
    const { Ticket } = odd();
    const [{ inputs }] = await record(pulumi, () => {
      expect(() => new Ticket("a", { id: "7" })).toThrow(/reserves the name 'id'.*Ticket "a"/);
      new Ticket("b", { "a-b": "c" });
    });
    expect(inputs).toEqual({ apiVersion: "odd.example.com/v1", kind: "Ticket", "a-b": "c" });
  });

  test("a kind with a hyphen keeps it in its token", async () => {
    const { Night_DropPatch } = generated.load()._3d_example_js.index;
    const [{ type }] = await record(pulumi, () => new Night_DropPatch("a"));
    expect(type).toBe("kubernetes:3d.example.js/index:Night-DropPatch");
  });

  test("a reference to a resource comes back as an object of its class", async () => {
    const { Fleet } = odd();
    let holder = null;
    await record(pulumi, () => {
      const fleet = new Fleet("a", { spec: { web: { image: "nginx" } } });
      const other = new pulumi.CustomResource("kubernetes:odd.example.com/v1:Other", "b", {});
      holder = new pulumi.CustomResource("my:app:Holder", "c", { fleet, other });
    });
    const [fleet, other] = await Promise.all([holder.fleet, holder.other].map(resolved));
    expect(fleet).toBeInstanceOf(Fleet);
    expect(await resolved(fleet.spec.web.image)).toBe("nginx");
    expect(await resolved(other.metadata.name)).toBe("b");
  });
});
