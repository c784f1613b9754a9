import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";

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

/** The documents in a YAML file, or in those below a folder. */
export function documentsAt(path) {
  const files = statSync(path).isFile()
    ? [path]
    : filesUnder(path).filter((file) => /\.ya?ml$/.test(file));
  return files.flatMap((file) =>
    parseYamlDocuments(readFileSync(file, "utf8")).map(({ value }) => value),
  );
}
