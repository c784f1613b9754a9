import { join } from "node:path";
import { expect, test } from "vitest";
import { crdFolder, widget } from "../support/crds.js";
import { filesUnder } from "../support/files.js";
import { root, scratch } from "../support/paths.js";
import { generateTarget, mustRun, tool, typeErrors } from "../support/run.js";

const generated = (target) => () =>
  generateTarget(target, [crdFolder(widget({}, { group: "example.com" }))]);
const workspace = (name) => () => join(root, "packages", name);

test.each([
  [
    "@kindsmith/rest-types",
    workspace("rest-types"),
    [".", "v1.34", "v1.30/coordination.k8s.io/v1"],
  ],
  ["@kindsmith/json-schema", workspace("json-schema"), []],
  ["generated REST types", generated("rest"), [".", "example.com/v1"]],
  ["generated JSON Schemas", generated("json-schema"), []],
])(
  "the tarball of %s passes publint, and attw if it has types",
  async (_name, folderOf, entrypoints) => {
    const out = scratch();
    const packed = await mustRun("npm", ["pack", "--silent", "--pack-destination", out], {
      cwd: await folderOf(),
    });
    const tarball = join(out, packed.stdout.trim());
    await tool("publint", [tarball, "--strict"]);
    if (entrypoints.length === 0) return;
    const { stdout } = await tool("attw", [
      tarball,
      "--no-definitely-typed",
      "--entrypoints",
      ...entrypoints,
    ]);
    expect(stdout).toContain("No problems found");
  },
);

test("every module of the REST types compiles", async () => {
  expect(await typeErrors(root, filesUnder(join(root, "packages/rest-types/dist"), ".d.ts"))).toBe(
    "",
  );
});

test.each([
  ["bundler", "esnext"],
  ["node10", "commonjs"],
])("the REST types resolve under %s", async (resolution, module) => {
  const folder = scratch({
    "use.ts": `
      import type { JsonPatch } from "@kindsmith/rest-types";
      import type { paths } from "@kindsmith/rest-types/v1.30";
      import type { components } from "@kindsmith/rest-types/v1.30/networking.k8s.io/v1";
      export type Used = [JsonPatch, paths["/api/v1/pods"], components["schemas"]["Ingress"]];`,
  });
  const flags = ["--module", module, "--moduleResolution", resolution, "--skipLibCheck"];
  expect(await typeErrors(folder, ["use.ts"], flags)).toBe("");
});
