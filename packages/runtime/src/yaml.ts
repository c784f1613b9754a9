/**
 * Reads and writes multi-document YAML as kubectl does.
 *
 * @module
 */
import { parseEvents, YAMLException } from "js-yaml";
import { Composer, MAX_YAML_DEPTH, type YamlDocument } from "./yaml/composer.js";
import { YamlError } from "./yaml/positions.js";

export type { DuplicateKey, PathStep, YamlDocument } from "./yaml/composer.js";
export { type Position, YamlError } from "./yaml/positions.js";

/**
 * Reads every document that holds something, with the means to say where its values stand.
 *
 * @throws {@link YamlError} when the text is not YAML, or is past the limits on nesting and aliases
 */
export function parseYamlDocuments(text: string): YamlDocument[] {
  const source = text.startsWith("\ufeff") ? text.slice(1) : text;
  try {
    return new Composer(source, parseEvents(source, { maxDepth: MAX_YAML_DEPTH })).documents();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { line = 0, column = 0 } = error.mark ?? {};
    throw new YamlError(error.reason, { line: line + 1, column: column + 1 });
  }
}
