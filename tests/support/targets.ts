import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { parseYamlDocuments } from "../../packages/runtime/src/yaml.js";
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
  const plural = `${kind.toLowerCase()}s`;
  const { group = "example.com" } = changes;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema, ...version }],
      ...changes,
    },
  };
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
