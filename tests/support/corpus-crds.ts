import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
import { caseNames, cases, corpus } from "./paths.js";

/** The corpus's CRD folder and each case's CRD file. */
export const allCrdPaths = [
  join(corpus, "crds"),
  ...caseNames.map((name) => join(cases, name, "crd.yaml")),
];

/** The documents in a YAML file, or in those below a folder. */
export function documentsAt(path) {
  if (/\.ya?ml$/.test(path)) {
    return parseYamlDocuments(readFileSync(path, "utf8")).map(({ value }) => value);
  }
  return readdirSync(path, { recursive: true })
    .filter((name) => /\.ya?ml$/.test(name))
    .sort()
    .flatMap((name) => documentsAt(join(path, name)));
}
