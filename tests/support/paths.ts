import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, describe } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

/** Small CRDs that break other generators, each with `crd.yaml`, `valid.yaml` and `invalid.yaml`. */
export const cases = join(root, "tests/fixtures/cases");
export const caseNames = readdirSync(cases).sort();

/** Public CRDs, manifests and server verdicts, which are not part of the repository. */
export const corpus = process.env.KINDSMITH_CORPUS ?? resolve(root, "../shared/corpus");

/** The corpus's CRD folder and each case's CRD file. */
export const allCrdPaths = [
  join(corpus, "crds"),
  ...caseNames.map((name) => join(cases, name, "crd.yaml")),
];

/**
 * A suite that needs the corpus. Without it the suite skips and says why, or fails if
 * `KINDSMITH_REQUIRE_CORPUS` is set.
 */
export function describeWithCorpus(name, body) {
  if (existsSync(corpus)) return describe(name, body);
  if (process.env.KINDSMITH_REQUIRE_CORPUS) {
    throw new Error(`${name}: there is no corpus at ${corpus}`);
  }
  console.warn(`Skipping "${name}": it needs the corpus; set KINDSMITH_CORPUS to its folder.`);
  return describe(name, (test) => test.skip("needs the corpus"));
}

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/**
 * A new folder with the given files, removed after the test file. It is inside the repository,
 * so code in it can import the workspace packages and their peers.
 */
export function scratch(files = {}) {
  mkdirSync(join(root, ".scratch"), { recursive: true });
  const folder = mkdtempSync(join(root, ".scratch/test-"));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
