// Whichever targets are generated together, `convert` imports the packages by the names they got.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { scratch } from "../support/paths.js";
import { mustKindsmith } from "../support/run.js";

const FILES = {
  "crd.json": JSON.stringify(sampleCrd("Lamp", "acme.io")),
  "lamp.yaml": "apiVersion: acme.io/v1\nkind: Lamp\nmetadata: {name: desk}\n",
  "kindsmith.config.json": '{ "version": 1 }',
};
const runIn = (cwd) => async (args) => (await mustKindsmith(args.split(" "), { cwd })).stdout;
const hasWheel = (folder, name) => existsSync(join(folder, "dist", name, "acme_io/v1.py"));

test.each([
  ["pydantic,go", "pydantic", "acme_apis"],
  ["pydantic,python", "pydantic", "acme_apis_pydantic"],
  ["pydantic,python", "python", "acme_apis"],
  ["models,pulumi", "pulumi", "@acme/apis-pulumi"],
  ["models,go", "go", "example.com/acme/apis"],
])("with the targets %s, a program for %s imports %s", async (targets, target, name) => {
  const cwd = scratch(FILES);
  const run = runIn(cwd);
  await run(`generate crd.json --target ${targets} --name @acme/apis --out generated`);
  const folder = join(cwd, "generated", target);
  expect(readFileSync(join(folder, "README.md"), "utf8")).toMatch(RegExp(`${name}[./]acme.io`));
  for (const given of ["@acme/apis", `@acme/apis-${target}`]) {
    const program = await run(`convert lamp.yaml --crd crd.json --to ${target} --name ${given}`);
    expect(program).toMatch(RegExp(`[ "]${name}[./]acme.io`));
  }
});

test("some of a config's targets get the names that they have among all", async () => {
  const entry = (name, targets) => ({ name, targets, sources: ["crd.json"] });
  const packages = [entry("alone", ["pydantic"]), entry("both", ["python", "pydantic"])];
  const config = { version: 1, out: "out", ...entry("top", ["pydantic", "go"]), packages };
  const cwd = scratch({ ...FILES, "kindsmith.config.json": JSON.stringify(config) });
  for (const args of ["generate", "generate --target pydantic"]) {
    await runIn(cwd)(args);
    expect(hasWheel(join(cwd, "out/pydantic"), "top")).toBe(true);
    expect(hasWheel(join(cwd, "out/alone/pydantic"), "alone")).toBe(true);
    expect(hasWheel(join(cwd, "out/both/pydantic"), "both_pydantic")).toBe(true);
  }
  expect(await runIn(cwd)("convert lamp.yaml --to pydantic")).toContain("both_pydantic.acme_io");
});
