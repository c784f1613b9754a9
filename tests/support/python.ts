import { join } from "node:path";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { layoutOf } from "@kindsmith/targets/python/layout";
import { modulePaths } from "@kindsmith/targets/python/names";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { root } from "./paths.js";
import { mustRun, run } from "./run.js";

/** Runs pyright in a folder that has its config, and returns its complaints. */
export async function pyright(cwd) {
  const program = join(root, "node_modules/pyright/index.js");
  const { stdout } = await run(process.execPath, [program, "--outputjson"], { cwd });
  const { generalDiagnostics, summary } = JSON.parse(stdout);
  const problems = generalDiagnostics.map(({ file, range, message }) => ({
    place: `${file.slice(cwd.length + 1)}:${range.start.line + 1}`,
    message,
  }));
  return { problems, files: summary.filesAnalyzed };
}

/** A JSON value as a Python expression on one line. */
export function pythonValue(value) {
  if (Array.isArray(value)) return `[${value.map(pythonValue).join(", ")}]`;
  if (value === null || typeof value === "boolean") {
    return { null: "None", true: "True", false: "False" }[value];
  }
  if (typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).map(([k, v]) => `${JSON.stringify(k)}: ${pythonValue(v)}`);
  return `{${members.join(", ")}}`;
}

/** How many public `TypedDict`s an API's package has: its own types, and their apply forms. */
export function typedDictCount(api) {
  const names = Object.values(layoutOf("", { prefix: "", api }).api.types).map(({ name }) => name);
  const applyForms = names.slice(Object.keys(api.types).length).filter((name) => name[0] !== "_");
  return Object.keys(api.types).length + applyForms.length;
}

/** Imports every module of the package that is its argument, and resolves every annotation. */
export const IMPORT_ALL = `
import importlib, pkgutil, sys, typing
types = 0
for found in pkgutil.walk_packages(importlib.import_module(sys.argv[1]).__path__, sys.argv[1] + "."):
    for name, value in vars(importlib.import_module(found.name)).items():
        if typing.is_typeddict(value) and not name.startswith("_"):
            assert set(typing.get_type_hints(value)) == value.__required_keys__ | value.__optional_keys__
            types += 1
print(types)
`;

/**
 * What a generated pydantic package makes of each object: `same`, `changed`, or `refused` and why.
 *
 * @param dist the folder that holds the package `name`
 * @param editions those of the package, each as `{ prefix, api }`
 */
export async function roundTrips(dist, name, editions, objects) {
  const paths = editions.map((edition) => modulePaths(name, edition));
  const lines = objects.map((object) => {
    const id = object.apiVersion === "v1" ? "core/v1" : object.apiVersion;
    const path = paths[editions.findIndex(({ api }) => api.types[`${id}/${object.kind}`])].get(id);
    return `${stringifyJson([path.replaceAll("/", "."), object])}\n`;
  });
  const args = ["-W", "error", join(import.meta.dirname, "round-trip.py")];
  const options = { input: lines.join(""), env: { PYTHONPATH: dist, PYTHONUTF8: "1" } };
  return (await mustRun(pythonWith("test"), args, options)).stdout.trimEnd().split("\n");
}

/** Prints the pydantic models that `program.py` builds, as JSON. */
export const PRINT_MODELS = `import json, program, pydantic
models = [each for each in vars(program).values() if isinstance(each, pydantic.BaseModel)]
print(json.dumps([each.to_dict() for each in models]))`;
