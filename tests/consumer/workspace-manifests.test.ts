import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { entryPoints } from "@kindsmith/targets/kit/npm-package";
import { ENTRY_POINTS, PEER_DEPENDENCIES } from "@kindsmith/targets/pulumi/packaging";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";

test.each([
  ["models", entryPoints(true)],
  ["rest-types", entryPoints(false)],
  ["pulumi-types", { ...ENTRY_POINTS, peerDependencies: PEER_DEPENDENCIES }],
])("the manifest of %s is that of a generated package", (name, fields) => {
  const manifest = JSON.parse(readFileSync(join(root, "packages", name, "package.json"), "utf8"));
  for (const [key, value] of Object.entries(fields)) expect(manifest[key], key).toEqual(value);
});

test.each(["models/_base/v1.34", "pulumi-types/v1.34/apps/_versions"])("%s is private", (path) => {
  expect(() => createRequire(import.meta.url).resolve(`@kindsmith/${path}`)).toThrow(
    /not defined by "exports"/,
  );
});
