import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";

/** Each may depend only on those before it, as docs/architecture.md shows. */
const LAYERS = [
  "packages/runtime",
  "packages/validate",
  ...["core", "manifests", "targets", "release", "site", "codegen"].map((name) => `tools/${name}`),
];

/** Docusaurus gives its pages these. */
const PROVIDED = /^@(docusaurus|generated|theme|theme-init)\//;

test.each(LAYERS)("%s imports only what it declares, and only lower layers", (folder) => {
  const manifest = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
  const { dependencies, devDependencies, peerDependencies } = manifest;
  const declared = Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies });
  const lower = LAYERS.slice(0, LAYERS.indexOf(folder)).map((path) =>
    path.replace(/\w+/, "@kindsmith"),
  );
  expect(
    declared.filter((name) => name.startsWith("@kindsmith/") && !lower.includes(name)),
  ).toEqual([]);

  const source = join(root, folder, "src");
  const files = readdirSync(source, { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const strays = files.flatMap((path) =>
    ts
      .preProcessFile(readFileSync(join(source, path), "utf8"))
      .importedFiles.map(({ fileName }) => fileName)
      .filter((name) =>
        name.startsWith(".")
          ? relative(folder, join(folder, "src", dirname(path), name)).startsWith("..")
          : !isBuiltin(name) &&
            !PROVIDED.test(name) &&
            !declared.some((each) => `${name}/`.startsWith(`${each}/`)),
      )
      .map((name) => `${path}: ${name}`),
  );
  expect(files.length).toBeGreaterThan(10);
  expect(strays).toEqual([]);
});
