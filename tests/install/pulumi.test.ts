// The packed package in a project outside the repository, with the oldest tools that we claim.
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { caseNames, cases, root, writeFiles } from "../support/paths.js";
import { generatePulumi } from "../support/pulumi.js";
import { mustRun, run, tool } from "../support/run.js";

const PROVIDER = "4.17.1";
const OLDEST = ["typescript@3.8.3", "@pulumi/pulumi@3.142.0", `@pulumi/kubernetes@${PROVIDER}`];

const cwd = mkdtempSync(join(tmpdir(), "kindsmith-pulumi-"));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

const tarball = (prefix) => `./${readdirSync(cwd).find((name) => name.startsWith(prefix))}`;
const tsc = (...args) =>
  run(process.execPath, ["node_modules/typescript/bin/tsc", ...args], { cwd });

/** Runs a compiled program under mocks. */
const registrations = async (program) => {
  const script = `const pulumi = require("@pulumi/pulumi");
    require("./pulumi-mocks.cjs").record(pulumi, () => {
      pulumi.runtime.setAllConfig({ "project:databasePassword": "a" });
      require(${JSON.stringify(program)});
    }).then((requests) => console.log(JSON.stringify(requests)));`;
  const { stdout, stderr } = await mustRun(process.execPath, ["-e", script], { cwd });
  return { requests: JSON.parse(stdout), stderr };
};

beforeAll(async () => {
  const crds = caseNames.map((name) => join(cases, name, "crd.yaml"));
  const { folder } = await generatePulumi(crds, ["--standalone"]);
  const folders = [folder, join(root, "packages/pulumi-types"), join(root, "packages/runtime")];
  writeFiles(cwd, { "package.json": "{}" });
  await mustRun("npm", ["pack", "--ignore-scripts", ...folders], { cwd });
  const ours = ["acme-apis", "kindsmith-pulumi-types", "kindsmith-runtime"].map(tarball);
  // The official SDK's install script would download the provider plugin.
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  await mustRun("npm", ["install", ...flags, ...OLDEST, "@types/node@12", ...ours], { cwd });
  for (const file of ["index.ts", "tsconfig.json"]) {
    cpSync(join(root, "examples/pulumi", file), join(cwd, file));
  }
  cpSync(join(root, "tests/support/pulumi-mocks.cjs"), join(cwd, "pulumi-mocks.cjs"));
});

test("the example compiles and runs, and names the installed provider's version", async () => {
  expect(await tsc()).toMatchObject({ status: 0, stdout: "" });
  const { requests } = await registrations("./bin/index.js");
  expect(requests).toHaveLength(14);
  expect(new Set(requests.map(({ version }) => version))).toEqual(new Set([PROVIDER]));
});

test("a whole minor and a standalone package compile, and a misspelt enum does not", async () => {
  writeFiles(cwd, {
    "all.ts": `import * as k8s from "@kindsmith/pulumi-types/v1.34";
      export * from "@acme/apis";
      new k8s.core.v1.Service("a", { spec: { type: "Nodeport" } });`,
  });
  const flags = ["--strict", "--noEmit", "--target", "es2020", "--module", "commonjs"];
  const { stdout } = await tsc(...flags, "--types", "node", "all.ts");
  expect(stdout.match(/^\S.*/gm)).toEqual([expect.stringMatching(/^all\.ts\(3,.*"Nodeport"/)]);
});

test.each(["acme-apis", "kindsmith-pulumi-types"])("publint and attw accept %s", async (name) => {
  await tool("publint", ["run", tarball(name), "--strict"], { cwd });
  const subpaths =
    name === "acme-apis" ? ["nulls.example.com/v1", "types/input"] : ["v1.34", "v1.34/apps/v1"];
  await tool(
    "attw",
    [tarball(name), "--no-definitely-typed", "--include-entrypoints", ...subpaths],
    { cwd },
  );
});

test("a standalone package runs alone, and warns once that it has no provider version", async () => {
  for (const name of ["@kindsmith", "@pulumi/kubernetes"]) {
    rmSync(join(cwd, "node_modules", name), { recursive: true });
  }
  writeFiles(cwd, {
    "alone.js": `const { Lantern } = require("@acme/apis/nulls.example.com/v1");
      new Lantern("a", { spec: {} });
      new Lantern("b", { spec: {} });`,
  });
  const { requests, stderr } = await registrations("./alone.js");
  const expected = { type: "kubernetes:nulls.example.com/v1:Lantern", version: "" };
  expect(requests).toMatchObject([expected, expected]);
  expect(stderr.match(/npm install @pulumi\/kubernetes/g)).toHaveLength(1);
});
