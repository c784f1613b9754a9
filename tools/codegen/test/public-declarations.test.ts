import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import manifest from "../package.json";

const folder = join(import.meta.dirname, "..");

test("the public declarations import only packages that an install of the command has", () => {
  const entries = Object.values(manifest.exports).flatMap((entry) => entry.types ?? []);
  const files = new Set(entries.map((path) => join(folder, path)));
  const packages = new Set();
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      if (!fileName.startsWith(".")) packages.add(fileName);
      else files.add(join(dirname(file), fileName.replace(/\.js$/, ".d.ts")));
    }
  }
  // The entry points lead to the declarations that they share.
  expect(files.size).toBeGreaterThan(entries.length);
  const missing = [...packages].filter(
    (name) => !name.startsWith("node:") && !(name in manifest.dependencies),
  );
  expect(missing).toEqual([]);
});
