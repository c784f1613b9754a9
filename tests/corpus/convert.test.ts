import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { groupBy } from "@kindsmith/core/model/collections";
import { readObjects } from "@kindsmith/manifests/library";
import { Quantity } from "@kindsmith/runtime/quantity";
import { parseJson, stringifyJson } from "@kindsmith/runtime/v1";
import { transform } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { go, gofmtComplaints, requireKubernetes } from "../support/go.js";
import { corpus, describeWithCorpus, root, scratch, writeFiles } from "../support/paths.js";
import { pulumi, record, revealed } from "../support/pulumi.js";
import { PRINT_MODELS, pyright } from "../support/python.js";
import { generateTarget, kindsmith, mustKindsmith, mustRun, typeErrors } from "../support/run.js";

const crds = join(corpus, "crds");
const own = join(root, "tests/fixtures/convert");
const NAME = ["--name", "@acme/apis"];
// Outside the repository, so that its config has no say.
const cwd = "/";

/** Every valid object, in its own file. Those of a file that has others too are written anew. */
async function validFiles() {
  const paths = [join(corpus, "examples"), join(corpus, "manifests"), own];
  // With no config, convert takes 1.34.
  const args = ["validate", ...paths, "--kubernetes=1.34", "--crd", crds, "--format", "json"];
  const { resources } = JSON.parse((await kindsmith(args, { cwd })).stdout);
  const folder = scratch();
  return [...groupBy(resources, ({ file }) => file)].flatMap(([file, results], index) => {
    const isValid = results.map(({ status }) => status === "valid");
    if (!isValid.includes(true)) return [];
    if (!isValid.includes(false)) return [file];
    const objects = readObjects([file]);
    const known = results.filter(({ apiVersion, kind }) => apiVersion && kind);
    expect(objects.length, file).toBe(known.length);
    const items = objects.filter((_, at) => known[at].status === "valid");
    writeFiles(folder, { [`${index}.json`]: stringifyJson({ kind: "List", items }) });
    return [join(folder, `${index}.json`)];
  });
}

const isBuiltIn = ({ apiVersion }) =>
  /^[a-z]+\/|^v1$|(?<!gateway\.networking)\.k8s\.io\//.test(apiVersion);
const isObject = (value) => typeof value === "object" && value !== null;
const isZero = (value) => (isObject(value) ? Object.values(value).every(isZero) : !value);

function isSameQuantity(a, b, path) {
  if (!/limits|requests|hard|capacity|max|min|default|size|value/i.test(path)) return false;
  try {
    return Quantity.parse(String(a)).equals(String(b));
  } catch {
    return false;
  }
}

const asKeys = (path) => path.replace(/\W+/g, " ").trim();
/** The paths of the nulls that the last conversion said it would not write. */
let lostNulls = new Set();
const mayLoseNull = (path) =>
  lostNulls.has(asKeys(path)) || /^\.status\b|\.creationTimestamp$/.test(path);

/**
 * Where an object differs from its manifest. The server reads a built-in kind into Go's structs,
 * where an empty value is the same as none, and a quantity is its amount.
 */
function differences(got, wanted, builtIn, path = "") {
  if (isObject(got) && isObject(wanted) && Array.isArray(got) === Array.isArray(wanted)) {
    const memberOf = (value, key) => (Object.hasOwn(value, key) ? value[key] : undefined);
    return [...new Set([...Object.keys(got), ...Object.keys(wanted)])].flatMap((key) => {
      const inner = builtIn || `${path}.${key}` === ".metadata";
      return differences(memberOf(got, key), memberOf(wanted, key), inner, `${path}.${key}`);
    });
  }
  if (got === wanted) return [];
  if (wanted === null) return mayLoseNull(path) && isZero(got) ? [] : [`${path}: lost its null`];
  const isOneAbsent = got == null || wanted == null;
  if (builtIn && isOneAbsent && isZero(got) && isZero(wanted)) return [];
  if (builtIn && isSameQuantity(got, wanted, path)) return [];
  return [`${path}: ${stringifyJson(got ?? null)} for ${stringifyJson(wanted ?? null)}`];
}

function expectSame(built, manifests) {
  expect(built.length).toBe(manifests.length);
  const found = manifests.flatMap((manifest, index) =>
    differences(built[index], manifest, isBuiltIn(manifest)).map(
      (text) => `${manifest.kind} ${manifest.metadata?.name} ${text}`,
    ),
  );
  expect(found.slice(0, 30)).toEqual([]);
}

describeWithCorpus("every valid object of the corpus converts, compiles and comes back", () => {
  let files: string[];
  let manifests: object[];
  beforeAll(async () => {
    files = await validFiles();
    manifests = readObjects(files);
    expect(manifests.length).toBeGreaterThan(700);
  });

  /** The generated package's folder, and one program for all of the files. */
  async function convert(target, paths = files, sources = []) {
    const folder = await generateTarget(target, [
      crds,
      join(own, "nulls-crd.yaml"),
      ...sources,
      ...NAME,
    ]);
    const args = ["convert", ...paths, "--to", target, "--crd", crds, ...NAME];
    const { stdout: program, stderr } = await mustKindsmith(args, { cwd });
    lostNulls = new Set(
      stderr.match(/(?<=: warning: )\S+(?=: the types take no null)/g)?.map(asKeys),
    );
    const lettersOf = (text) => text.replace(/\W/g, "");
    const letters = lettersOf(program);
    const comments = paths
      .filter((path) => !path.endsWith(".json"))
      .flatMap((path) => readFileSync(path, "utf8").match(/(^| )#.*/gm) ?? []);
    expect(comments.length).toBeGreaterThan(300);
    expect(comments.filter((text) => !letters.includes(lettersOf(text)))).toEqual([]);
    return { folder, program };
  }

  /** Checks a TypeScript program, and gives a function that runs it. */
  async function compiled({ folder, program }, flags = []) {
    const { code } = await transform(program, { loader: "ts", format: "cjs" });
    writeFiles(folder, { "program.ts": program, "program.cjs": code });
    const strict = ["--skipLibCheck", "--exactOptionalPropertyTypes", ...flags];
    expect(await typeErrors(folder, ["program.ts"], strict)).toBe("");
    return () => createRequire(join(folder, "package.json"))("./program.cjs");
  }

  const namesIn = (program, pattern) => [...program.matchAll(pattern)].map(([, name]) => name);

  test("models", async () => {
    const converted = await convert("models");
    const exported = (await compiled(converted, ["--noUnusedLocals"]))();
    const names = namesIn(converted.program, /^export const (\w+) = new /gm);
    expectSame(parseJson(stringifyJson(names.map((name) => exported[name]))), manifests);
  });

  test("pulumi", async () => {
    const kept = files.filter((file) => file !== join(own, "not-for-pulumi.yaml"));
    const requests = await record(pulumi, await compiled(await convert("pulumi", kept)));
    expect(new Set(requests.map(({ type, name }) => `${type} ${name}`)).size).toBe(requests.length);
    // Requests come in any order, so each manifest takes the first that is the same.
    // The provider gives a CRD's `x_kubernetes_*` keys their hyphens back.
    const withHyphens = (json) =>
      json.replace(/"x_kubernetes_\w+"/g, (key) => key.replaceAll("_", "-"));
    const left = requests.map(({ inputs }) =>
      JSON.parse(withHyphens(JSON.stringify(revealed(inputs)))),
    );
    const wanted = readObjects(kept).map(({ status, ...manifest }) => manifest);
    const sent = wanted.map((manifest) => {
      const isAlike = ({ kind, metadata }) =>
        kind === manifest.kind && metadata?.name === manifest.metadata?.name;
      const isSame = (each) =>
        isAlike(each) && differences(each, manifest, isBuiltIn(manifest)).length === 0;
      const at = left.findIndex(isSame);
      return at < 0 ? left.find(isAlike) : left.splice(at, 1)[0];
    });
    expectSame(sent, wanted);
    expect(left).toEqual([]);
  });

  /** The same files as several programs, since pyright's time grows faster than a module's length. */
  async function inParts(target) {
    const size = Math.ceil(files.length / 8);
    const options = ["--to", target, "--crd", crds, "--crd", join(own, "nulls-crd.yaml"), ...NAME];
    const parts = {};
    for (let start = 0; start < files.length; start += size) {
      const args = ["convert", ...files.slice(start, start + size), ...options];
      parts[`part_${start}.py`] = (await mustKindsmith(args, { cwd })).stdout;
    }
    return parts;
  }

  /** Checks a Python program or its parts, and gives what another that imports it prints. */
  async function printedBy({ folder, program }, python, print, parts = { "program.py": program }) {
    const extraPaths = [join(folder, "dist"), join(root, "packages/python/dist")];
    const venv = { venvPath: join(python, "../../.."), venv: basename(join(python, "../..")) };
    const settings = { typeCheckingMode: "strict", pythonVersion: "3.11", extraPaths, ...venv };
    const work = scratch({ ...parts, "pyrightconfig.json": JSON.stringify(settings) });
    expect(await pyright(work)).toEqual({ problems: [], files: Object.keys(parts).length });
    writeFiles(work, { "program.py": program });
    const options = { cwd: work, env: { PYTHONPATH: extraPaths.join(":") } };
    return parseJson((await mustRun(python, ["-B", "-W", "error", "-c", print], options)).stdout);
  }

  test("python", async () => {
    const print = `import json, program
print(json.dumps([getattr(program, name) for name in program.__annotations__]))`;
    expectSame(await printedBy(await convert("python"), pythonWith("test"), print), manifests);
  });

  test("pydantic", { timeout: 20 * 60_000 }, async () => {
    const converted = await convert("pydantic", files, ["1.34"]);
    const parts = await inParts("pydantic");
    expectSame(await printedBy(converted, pythonWith("test"), PRINT_MODELS, parts), manifests);
  });

  test("go", { timeout: 20 * 60_000 }, async () => {
    const { folder, program } = await convert("go");
    const names = namesIn(program, /^var (\w+) = /gm);
    writeFiles(folder, {
      "manifests/program.go": program,
      "manifests/all.go": `package manifests\n\nvar All = []any{${names.join(", ")}}\n`,
      "print/main.go": readFileSync(join(own, "print.go")),
      "print/manifests.json": stringifyJson(manifests),
    });
    await requireKubernetes(folder, "1.34");
    expect(await gofmtComplaints(join(folder, "manifests"))).toBe("");
    // Without optimization, the generated packages compile in a fraction of the time.
    const printed = parseJson(
      await go(folder, "run", "-gcflags=./...=-N -l -dwarf=false", "./print"),
    );
    expectSame(printed.built, manifests);
    // That comparison lets an empty value pass for none, which a pointer tells apart.
    const builtIn = (all) => all.filter((_, at) => isBuiltIn(manifests[at]));
    expect(builtIn(printed.built)).toEqual(builtIn(printed.decoded));
  });
});
