import { isDeepStrictEqual } from "node:util";
import { parseJson, stringifyJson } from "../../packages/runtime/src/json.js";
import { parseYamlDocuments, YamlError } from "../../packages/runtime/src/yaml.js";

/** The texts on which our reader differs from kubectl's verdicts, by how it differs. */
export function disagreements(rows) {
  const found = { passed: [], refused: [], misread: [] };
  // Writing JSON makes -0 and 0 the same.
  const asJson = (value) => parseJson(stringifyJson(value));
  for (const { text, accepted, documents } of rows) {
    try {
      const values = parseYamlDocuments(text).map(({ value }) => value);
      if (!accepted) found.passed.push(text);
      else if (!isDeepStrictEqual(asJson(values), asJson(documents))) found.misread.push(text);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      if (accepted) found.refused.push(text);
    }
  }
  return found;
}

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => parseJson(line));
