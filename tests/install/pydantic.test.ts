import { basename, dirname, join } from "node:path";
import { loadApi } from "@kindsmith/codegen";
import { rustPattern } from "@kindsmith/targets/pydantic/pattern";
import fc from "fast-check";
import { RE2JS } from "re2js";
import { beforeAll, expect, test } from "vitest";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { crdFolder, list, object, sampleCrd, text, whole } from "../support/crds.js";
import { documentsAt } from "../support/files.js";
import { samplesIn } from "../support/manual.js";
import { caseNames, cases, root, scratch, writeFiles } from "../support/paths.js";
import { PRINT_MODELS, pyright, roundTrips } from "../support/python.js";
import { generateTarget, mustKindsmith, mustRun, run } from "../support/run.js";
import { WRONG_TYPE, withoutDroppedNulls } from "../support/static-types.js";

const cwd = scratch();
const env = { PYTHONPATH: join(cwd, "installed"), PYTHONUTF8: "1" };
const python = (args, input) => mustRun(pythonWith("test"), args, { cwd, env, input });
const caseCrds = caseNames.map((name) => join(cases, name, "crd.yaml"));

const SPEC = {
  mode: { ...text, enum: ["old"] },
  maxSize: { ...whole, minimum: 0.5, maximum: 9 },
  big: { ...whole, maximum: 2 ** 53 + 2 },
  small: { ...whole, format: "int32" },
  ratio: { type: "number", minimum: 0.25, exclusiveMinimum: true },
  step: { type: "number", enum: [0.5, 1] },
  port: { "x-kubernetes-int-or-string": true, minimum: 1, pattern: "^[a-z]+$" },
  tags: list({ ...text, maxLength: 2 }, { maxItems: 2 }),
  labels: { type: "object", additionalProperties: text, minProperties: 1 },
  part: object({ id: text }, { required: ["id"] }),
  open: object(
    { maxSize: whole, inner: object({ id: text }) },
    { "x-kubernetes-preserve-unknown-fields": true },
  ),
  huge: { ...text, pattern: "^\\pL{1,1000}$" },
  json: text,
  list: list(text),
  read: { type: "boolean" },
  podIPs: text,
  pod_ips: text,
};

beforeAll(async () => {
  const crds = crdFolder(sampleCrd("Widget", "acme.io", SPEC), sampleCrd("Gadget", "acme.io"));
  const operator = join(root, "examples/operator/crd.yaml");
  const packages = [
    await generateTarget("pydantic", [crds, "1.34", "--name", "acme"]),
    await generateTarget("pydantic", [...caseCrds, "--name", "cases"]),
    await generateTarget("pydantic", [crds, "--kubernetes", "1.36", "--name", "newer"]),
    await generateTarget("pydantic", [operator, "--name", "shop-models"]),
  ];
  const flags = ["--no-index", "--no-deps", "--no-compile", "--no-build-isolation"];
  await python(["-m", "pip", "install", ...flags, "--target", env.PYTHONPATH, ...packages]);
});

test("models check what is built, and keep what was stored", async () => {
  const program = join(import.meta.dirname, "pydantic-behaviour.py");
  expect((await python(["-W", "error", program])).stderr).toMatch(/Ran \d\d tests.*OK/s);
});

test("the manual's program prints its manifest", async () => {
  const [program] = samplesIn("docs/pydantic.md", "python");
  expect(JSON.parse((await python(["-c", program])).stdout)).toEqual({
    apiVersion: "example.com/v1",
    kind: "Database",
    metadata: { name: "orders" },
    spec: { image: "postgres", replicas: 2 },
  });
});

test("the awkward CRDs' valid objects round-trip, and their invalid ones are refused", async () => {
  const editions = [{ prefix: "", api: await loadApi(caseCrds) }];
  const isServed = ({ apiVersion, kind }) => editions[0].api.types[`${apiVersion}/${kind}`];
  const judge = async (names, file) => {
    const objects = names.flatMap((name) => documentsAt(join(cases, name, file))).filter(isServed);
    const results = await roundTrips(env.PYTHONPATH, "cases", editions, objects);
    return objects.map(({ kind }, index) => `${kind} ${results[index]}`);
  };
  const valid = await judge(caseNames, "valid.yaml");
  expect(valid.filter((result) => !result.endsWith(" same"))).toEqual([]);
  const invalid = await judge([...WRONG_TYPE, "re2-only-patterns"], "invalid.yaml");
  // All that is wrong with these is an unknown field, which a model keeps.
  const kept = ["Crate same", "Kiln same", "Turnstile same", "Scrapbook same"];
  expect(invalid.filter((result) => !result.includes(" refused"))).toEqual(kept);
});

test("converted manifests come back, and strict mypy and pyright accept all", async () => {
  const files = caseNames.map((name) => join(cases, name, "valid.yaml"));
  const crds = caseCrds.flatMap((crd) => ["--crd", crd]);
  const args = ["convert", ...files, "--to", "pydantic", ...crds, "--name", "cases"];
  writeFiles(cwd, { "program.py": (await mustKindsmith(args, { cwd: "/" })).stdout });
  const api = await loadApi(caseCrds);
  expect(JSON.parse((await python(["-c", PRINT_MODELS])).stdout)).toEqual(
    files.flatMap(documentsAt).map((each) => withoutDroppedNulls(api, each)),
  );

  const minor = ["core", "apiextensions_k8s_io"].map((group) => `installed/acme/v1_34/${group}`);
  const include = ["program.py", "installed/cases", "installed/acme/acme_io", ...minor];
  const mypy = ["-m", "mypy", "--strict", ...include];
  expect((await run(pythonWith("test"), mypy, { cwd })).stdout).toMatch(/^Success/);
  const environment = dirname(dirname(pythonWith("test")));
  const venv = { venvPath: dirname(environment), venv: basename(environment) };
  const settings = { include, typeCheckingMode: "strict", extraPaths: ["installed"], ...venv };
  writeFiles(cwd, { "pyrightconfig.json": JSON.stringify(settings) });
  expect((await pyright(cwd)).problems).toEqual([]);
});

test("a pattern matches in pydantic what it matches in RE2", async () => {
  const tokens =
    String.raw`a k S 1 - é 😀 . ^ $ | * + ? {2} {,2} { } ] (a|K) (?i) (?m) (?s) (?i:s) (?P<n>b) [a-k]
    [^a-k] []a] [a\-] [\w-.] [\D] [^\S] [[a] [a&&k] [+--] [a~~] [[:upper:]] [[:^lower:]] \d \W \s \S \b
    \B \A \z \. \- \< \_ \x41 \x{e9} \101 \n \pL \p{^L} \p{Greek} \Q.*\E`.split(/\s+/);
  const joined = (parts) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 4 }).map((each) => each.join(""));
  const texts = fc.array(joined([..."aAbkKsS1٣-_.*{}[]&~<, \n\u00a0éλ😀"]), { minLength: 20 });
  const trials = fc.sample(fc.tuple(joined(tokens), texts), { seed: 3, numRuns: 1500 });
  const known = trials.flatMap(([pattern, samples]) => {
    try {
      const re2 = RE2JS.compile(pattern);
      return [[pattern, rustPattern(pattern), samples.map((s) => [s, re2.matcher(s).find()])]];
    } catch {
      return [];
    }
  });
  const program = `import json, sys
from pydantic_core import SchemaError, SchemaValidator
for re2, rust, samples in json.load(sys.stdin):
    try:
        matches = SchemaValidator({"type": "str", "pattern": rust}).isinstance_python
    except SchemaError:
        print(re2, "does not compile")
        continue
    for text, expected in samples:
        if matches(text) != expected: print(re2, repr(text), expected)`;
  expect(known.length).toBeGreaterThan(1000);
  expect((await python(["-c", program], JSON.stringify(known))).stdout).toBe("");
});
