import { join } from "node:path";
import { configJsonSchema } from "@kindsmith/core/config/json-schema";
import { loadConfig } from "@kindsmith/core/config/load";
import { TARGETS } from "@kindsmith/targets/built-in";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";

const fitsSchema = new Ajv({ strict: true }).compile(configJsonSchema());
const fileOf = (text) => join(scratch({ "k.json": text }), "k.json");
const release = { version: "v1.0.0", sources: ["old"] };

test("paths are relative to the file, and minors and URLs stay as they are", () => {
  const config = {
    $schema: "schema.json",
    version: 1,
    kubernetes: "1.30",
    sources: [
      "1.31",
      "crds",
      "https://acme.test/crds.yaml",
      { cluster: { kubeconfig: "kube", context: "dev" }, groups: ["*.io"] },
      { name: "acme", releases: [release] },
    ],
    groups: ["acme.io"],
    targets: Object.keys(TARGETS),
    name: "@acme/apis",
    out: "generated",
    standalone: true,
    options: { a: "b" },
  };
  expect(fitsSchema(config)).toBe(true);
  expect(configJsonSchema().properties.targets.items.examples).toEqual(config.targets);
  const file = fileOf(`\ufeff${JSON.stringify(config)}`);
  const near = (path) => join(file, "..", path);
  expect(loadConfig(file)).toEqual({
    ...config,
    $schema: undefined,
    version: undefined,
    file,
    sources: [
      "1.31",
      near("crds"),
      "https://acme.test/crds.yaml",
      { cluster: { kubeconfig: near("kube"), context: "dev" }, groups: ["*.io"] },
      { name: "acme", releases: [{ ...release, sources: [near("old")] }] },
    ],
    out: near("generated"),
  });
});

test.each([
  ["intro.md", true],
  ["intro.MD", true],
  ["Begin with README.md", false],
])("the site's introduction %j names a file: %s", (introduction, isFile) => {
  const file = fileOf(JSON.stringify({ version: 1, site: { introduction } }));
  expect(loadConfig(file).site).toEqual(
    isFile ? { introductionFile: join(file, "..", introduction) } : { introduction },
  );
});

test.each([
  [{ version: undefined }, 'expected "version": 1'],
  [{ version: 2, future: true }, ":2:2: at version: this kindsmith reads version 1, not 2"],
  [{ target: ["models"] }, ':3:2: at target: unknown setting; did you mean "targets"?'],
  [{ language: "go" }, ":3:2: at language: unknown setting; the settings here are"],
  [{ levels: { "feild-removed": "minor" } }, '; did you mean "field-removed"?'],
  [{ levels: { "enum-widened": "minor" } }, "; try enum-added, "],
  [{ kubernetes: 1.3 }, "expected a minor in quotes"],
  [{ sources: "crds" }, "at sources: expected a list"],
  [{ sources: [1.3] }, ":4:3: at sources[0]: expected a minor in quotes"],
  [{ sources: ["-"] }, "only on the command line"],
  [{ sources: [{}] }, 'an object with "cluster" or "releases"'],
  [{ sources: [{ cluster: { ctx: "a" } }] }, "at sources[0].cluster.ctx: unknown setting"],
  [{ sources: [{ name: "A", releases: [release] }] }, "expected lower-case letters"],
  [{ sources: [{ name: "a", releases: [] }] }, "at least one item"],
  [{ sources: [{ name: "a", releases: [{ ...release, version: "../x" }] }] }, "a name such as"],
  [{ targets: ["models, rest"] }, 'expected a target such as "models"'],
  [{ out: "" }, "at out: expected a string that is not empty"],
  [{ standalone: "yes" }, "expected true or false"],
  [{ options: { strict: true } }, "at options.strict: expected a string"],
])("the reader and the schema both refuse %j", (settings, message) => {
  const text = JSON.stringify({ version: 1, ...settings }, null, 1);
  expect(() => loadConfig(fileOf(text))).toThrow(message);
  expect(fitsSchema(JSON.parse(text))).toBe(false);
});

test.each([
  ['{"version": 1,\n"out": "a",\n"out": "b"}', ":3:1: out is given twice"],
  ['{"version": 1,}', ":1:15: invalid JSON"],
  ["", "expected one JSON object"],
  [
    JSON.stringify({ version: 1, sources: [{ name: "a", releases: [release, release] }] }),
    "v1.0.0 is given twice",
  ],
])("refuses %j", (text, message) => {
  expect(() => loadConfig(fileOf(text))).toThrow(message);
});
