import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { parseYamlDocuments } from "../../packages/runtime/src/yaml.js";
import { sampleCrd } from "./crd-samples.js";
import { root, scratch } from "./paths.js";
import { mustKindsmith, run } from "./run.js";

/** Generates one target, and returns its package's folder. */
export async function generateTarget(target, args, out = scratch()) {
  await mustKindsmith(["generate", ...args, "--target", target, "--out", out]);
  return join(out, target);
}

export function documentsIn(file) {
  return parseYamlDocuments(readFileSync(file, "utf8")).map(({ value }) => value);
}

/** The paths of the files under a folder that end in the given way. */
export function filesUnder(folder, ending = "") {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith(ending) && statSync(path).isFile())
    .sort();
}

export function bytesUnder(folder, ending) {
  return filesUnder(folder, ending).reduce((sum, path) => sum + statSync(path).size, 0);
}

/** Compiles a schema file with Ajv's default strictness, where even a warning is an error. */
export function compileSchema(file, options = {}) {
  const fail = (message) => {
    throw new Error(`${file}: ${message}`);
  };
  const logger = { log: fail, warn: fail, error: fail };
  const ajv = new Ajv({ logger, inlineRefs: false, code: { optimize: false }, ...options });
  return ajv.compile(JSON.parse(readFileSync(file, "utf8")));
}

/** A CRD of one version. `changes` go into its spec, and `version` into that version. */
export function crdOf(kind, spec, { version, ...changes } = {}) {
  const crd = sampleCrd(kind, "example.com");
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const versions = [{ ...crd.spec.versions[0], schema, ...version }];
  return { ...crd, spec: { ...crd.spec, versions, ...changes } };
}

/** A folder that holds the given CRDs. */
export function crdFolder(...crds) {
  return scratch(Object.fromEntries(crds.map((crd, n) => [`${n}.json`, JSON.stringify(crd)])));
}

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

/** The code blocks of one language in a page of the manual. */
export function samplesIn(page, language) {
  const text = readFileSync(join(root, page), "utf8");
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\\b.*\\n([^]*?)^\`\`\``, "gm"));
  return [...blocks].map((match) => match[1]);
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

/** The cases whose invalid object has a wrong type; the others break a condition on a value. */
export const WRONG_TYPE = [
  "awkward-enums",
  "embedded-resource",
  "int-or-string",
  "nullable-fields",
  "preserve-unknown-fields",
  "punctuated-property-names",
  "reserved-word-properties",
  "same-kind-hyphenated-groups",
  "schemaless-root",
  "versions-unserved-deprecated",
];

/** An object without the nulls that the server drops, which static types do not allow. */
export function withoutDroppedNulls(api, object) {
  const clean = (shape, value) => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => clean(shape?.items, item));
    const fields = shape?.type === "ref" ? api.types[shape.id].fields : [];
    const members = Object.entries(value).flatMap(([key, member]) => {
      const inner = fields.find((field) => field.name === key)?.shape ?? shape?.values;
      return member === null && inner && !inner.nullable ? [] : [[key, clean(inner, member)]];
    });
    return Object.fromEntries(members);
  };
  return clean({ type: "ref", id: `${object.apiVersion}/${object.kind}` }, object);
}

/** A statement that compiles, in a generated REST package's folder, if the object has its type. */
export function restTypeCheck(api, object) {
  const schemas = `import("./dist/${object.apiVersion}.js").components["schemas"]`;
  return `(${JSON.stringify(withoutDroppedNulls(api, object))}) satisfies ${schemas}["${object.kind}"];\n`;
}
