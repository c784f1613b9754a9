import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { object, whole, widget } from "../support/crds.js";
import { scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustKindsmith, mustRun, typeErrors } from "../support/run.js";

const spec = object({ size: whole }, { "x-kubernetes-validations": [{ rule: "self.size > 0" }] });
const crdOf = (group) => JSON.stringify(widget(spec, { group }));
const entry = { sources: ["crds"], targets: ["models", "pulumi"] };
const configOf = (...packages) => JSON.stringify({ version: 1, out: "out", packages });
const CRDS = { "crds/a.json": crdOf("a.io"), "crds/b.json": crdOf("b.io") };

let cwd = "";
beforeAll(async () => {
  cwd = scratch({
    ...CRDS,
    "kindsmith.config.json": configOf(
      { ...entry, name: "@acme/cloud", split: "group" },
      { ...entry, name: "@acme/whole" },
    ),
  });
  await mustKindsmith(["generate"], { cwd });
  mkdirSync(join(cwd, "node_modules/@acme"), { recursive: true });
  for (const name of ["cloud", "cloud-a.io", "cloud-b.io", "whole"]) {
    symlinkSync(join(cwd, "out", name, "models"), join(cwd, "node_modules/@acme", name));
    symlinkSync(
      join(cwd, "out", name, "pulumi"),
      join(cwd, "node_modules/@acme", name.replace(/^\w+/, "$&-pulumi")),
    );
  }
});

const output = async (file) => (await mustRun(process.execPath, [file], { cwd })).stdout.trim();

test("a group's package depends only on the base, whose runtime and ObjectMeta the groups share", async () => {
  const manifestOf = (path) =>
    JSON.parse(readFileSync(join(cwd, "out", path, "package.json"), "utf8"));
  expect(manifestOf("cloud-a.io/models").dependencies).toEqual({ "@acme/cloud": "^0.0.0" });
  expect(manifestOf("cloud-a.io/pulumi").dependencies).toEqual({ "@acme/cloud-pulumi": "^0.0.0" });
  const program = `
    import { decode, V1Widget } from "@acme/cloud-a.io";
    import { crds } from "@acme/cloud-a.io/crds";
    import { validate } from "@acme/cloud-a.io/validate";
    import { V1Widget as Other } from "@acme/cloud-b.io/b.io/v1";
    import { decode as shared } from "@acme/cloud/codec";
    import { V1ObjectMeta } from "@acme/cloud/meta/v1";
    const metadata = { name: "a" };
    const [one, other] = [new V1Widget({ metadata, spec: { size: 0 } }), new Other({ metadata })];
    const metas = [one, other].map((each) => each.metadata instanceof V1ObjectMeta);
    console.log(decode === shared, ...metas, validate(V1Widget, one).length, crds.length);
  `;
  writeFiles(cwd, {
    "program.mjs": program,
    "program.mts": program,
    "stack.ts": `
      import { Widget } from "@acme/cloud-pulumi-a.io/a.io/v1";
      new Widget("a", { metadata: { name: "a" }, spec: { size: 1 } });
      // @ts-expect-error
      new Widget("b", { metadata: { name: 1 } });
    `,
    "stack.cjs": `console.log(require("@acme/cloud-pulumi-a.io/a.io/v1").Widget.name)`,
  });
  expect(await output("program.mjs")).toBe("true true true 1 1");
  expect(await output("stack.cjs")).toBe("Widget");
  expect(await typeErrors(cwd, ["program.mts", "stack.ts"], ["--skipLibCheck"])).toBe("");
});

test("in a package that is not split, the codec and one group's CRDs load no other group", async () => {
  writeFiles(cwd, {
    "light.cjs": `
      const { decode, encode } = require("@acme/whole/codec");
      const { V1Widget } = require("@acme/whole/a.io/v1");
      const { crds } = require("@acme/whole/crds/a.io");
      const { Crds } = require("@acme/whole-pulumi/crds/a.io");
      const others = Object.keys(require.cache).filter((file) => file.includes("b.io"));
      const all = require("@acme/whole/crds").crds;
      console.log(encode(decode(V1Widget, new V1Widget())).kind, crds.length, Crds.name, others.length, all.length);
    `,
  });
  expect(await output("light.cjs")).toBe("Widget 1 Crds 0 2");
});

test("a group that is gone is pointed out, and what cannot be split is refused", async () => {
  const split = { name: "cloud", sources: ["crds"], split: "group", targets: ["python"] };
  const folder = scratch(CRDS);
  const neighbour = { ...split, name: "cloud-extra", sources: ["crds/a.json"] };
  const run = (settings, ...flags) => {
    writeFiles(folder, { "kindsmith.config.json": configOf({ ...split, ...settings }, neighbour) });
    return kindsmith(["generate", ...flags], { cwd: folder });
  };
  expect((await run({})).stdout).toContain("Wrote cloud-b.io in out/cloud-b.io/python");
  rmSync(join(folder, "crds/b.json"));
  expect((await run({})).stderr).toContain("out/cloud-b.io: no source has this group");
  expect(await run({}, "--check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("out/cloud-b.io is obsolete"),
  });
  rmSync(join(folder, "out/cloud-b.io"), { recursive: true });
  expect(await run({}, "--check", "--package", "cloud")).toMatchObject({ status: 0, stderr: "" });
  expect((await run({ sources: ["crds", "1.34"] })).stderr).toContain(
    "cannot have an embedded minor",
  );
  expect((await run({ options: { "python-package": "x" } })).stderr).toContain("one name");
});

test("one of a split entry's targets keeps its names and folders when it is generated alone", async () => {
  const { stdout } = await mustKindsmith(["generate", "--target", "pulumi", "--check"], { cwd });
  expect(stdout).toContain("@acme/cloud-pulumi-a.io in out/cloud-a.io/pulumi is up to date");
});
