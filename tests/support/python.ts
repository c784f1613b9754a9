import { join } from "node:path";
import { layoutOf } from "@kindsmith/targets/python/layout";
import { root } from "./paths.js";
import { run } from "./run.js";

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
