import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { distOf, manifestOf } from "../../../scripts/workspaces.mjs";

const CARRIED = ["runtime", "validate"];

/** A user's package may depend on these. Of those that we generate, only the version is read. */
const PUBLISHED = [...CARRIED, "json-schema", "models", "pulumi-types", "rest-types"];

/**
 * Records what `generate/toolkit.ts` reads: our packages' versions, and the hand-written ones' files.
 *
 * @param {string} folder
 */
export function writeVendor(folder) {
  mkdirSync(folder, { recursive: true });
  /** @type {(name: string, value: unknown) => void} */
  const write = (name, value) => writeFileSync(join(folder, `${name}.json`), JSON.stringify(value));
  const manifests = PUBLISHED.map(manifestOf);
  write("ranges", Object.fromEntries(manifests.map(({ name, version }) => [name, `^${version}`])));
  for (const name of CARRIED) {
    const dependencies = Object.entries(manifestOf(name).dependencies ?? {});
    write(`${name}-files`, filesOf(name));
    write(
      `${name}-dependencies`,
      Object.fromEntries(dependencies.filter(([other]) => !other.startsWith("@kindsmith/"))),
    );
  }
}

/** No generated module imports the engine that checks CRDs, or what only the generator uses. */
const NOT_IMPORTED = /^validate\/(crd[./]|internal[.-]|server\/|cel\/check\/)/;

/** @param {string} name */
function filesOf(name) {
  const dist = fileURLToPath(distOf(name));
  return readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.m?[jt]s$/.test(path))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !NOT_IMPORTED.test(`${name}/${path}`))
    .sort()
    .map((path) => ({
      path,
      content: besideRuntime(`${name}/${path}`, readFileSync(join(dist, path), "utf8")),
    }));
}

/**
 * A standalone package holds the two side by side, so imports of the runtime become relative.
 *
 * @param {string} path
 * @param {string} code
 */
function besideRuntime(path, code) {
  const runtime = posix.relative(posix.dirname(path), "runtime") || ".";
  const extension = path.endsWith(".mjs") ? "mjs" : "js";
  if (!code.includes("@kindsmith/runtime")) return code;
  const file = ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true);
  return specifiersIn(file).reduceRight((text, specifier) => {
    const [scope, name, entry = "index"] = specifier.text.split("/");
    if (`${scope}/${name}` !== "@kindsmith/runtime") return text;
    const relative = JSON.stringify(`${runtime}/${entry}.${extension}`);
    return text.slice(0, specifier.getStart()) + relative + text.slice(specifier.end);
  }, code);
}

/**
 * @param {ts.Node} node
 * @returns {ts.StringLiteral[]}
 */
function specifiersIn(node) {
  if (!ts.isStringLiteral(node)) return node.getChildren().flatMap(specifiersIn);
  const { parent } = node;
  const isSpecifier = ts.isCallExpression(parent)
    ? ["require", "import"].includes(parent.expression.getText())
    : ts.isImportDeclaration(parent) ||
      ts.isExportDeclaration(parent) ||
      ts.isImportTypeNode(parent.parent);
  return isSpecifier ? [node] : [];
}
