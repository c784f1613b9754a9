// Holds each target's output to the files in output/. `npm run golden` rewrites them.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { cases, scratch, writeFiles } from "../support/paths.js";
import { generateTarget } from "../support/run.js";

const TARGETS = ["models", "pulumi", "json-schema", "python", "pydantic", "go", "rest"];
const crds = (...names) => names.map((name) => join(cases, name, "crd.yaml"));

const INPUTS = {
  "awkward-names": crds(
    "awkward-enums",
    "hostile-descriptions",
    "punctuated-property-names",
    "reserved-word-properties",
  ),
  "schema-features": crds(
    "cel-rules",
    "int-or-string",
    "nullable-fields",
    "oneof-anyof-allof-not",
    "preserve-unknown-fields",
    "versions-unserved-deprecated",
  ),
  "built-in": [join(import.meta.dirname, "inputs/leases.json.gz")],
};

function filesIn(folder) {
  if (!existsSync(folder)) return {};
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== ".kindsmith.json")
      .map((entry) => join(entry.parentPath, entry.name))
      .sort()
      .map((file) => [relative(folder, file), readFileSync(file, "utf8")]),
  );
}

/** A release moves the ranges of our own packages, which is no change of a target. */
const withoutRanges = (text) => text.replace(/("@kindsmith\/[\w-]+": ")\^[^"]+/g, "$1*");

describe.each(Object.entries(INPUTS))("%s", (input, sources) => {
  test.each(TARGETS)("gives the golden %s package", async (target) => {
    const args = [...sources, "--kubernetes", "1.34", "--name", "@acme/apis"];
    const actual = filesIn(await generateTarget(target, args, scratch()));
    if ("package.json" in actual) actual["package.json"] = withoutRanges(actual["package.json"]);

    const folder = join(import.meta.dirname, "output", input, target);
    if (process.env.KINDSMITH_REFRESH_GOLDEN) {
      rmSync(folder, { recursive: true, force: true });
      writeFiles(folder, actual);
    }
    const golden = filesIn(folder);
    expect(Object.keys(actual), "run npm run golden").toEqual(Object.keys(golden));
    for (const path of Object.keys(actual)) expect(actual[path], path).toBe(golden[path]);
  });
});
