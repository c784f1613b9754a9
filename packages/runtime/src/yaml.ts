/**
 * Reads and writes multi-document YAML as kubectl does.
 *
 * @module
 */

import { readDocuments } from "./internal-yaml.js";
import { createSerializer } from "./v1.js";
import type { YamlDocument } from "./yaml/document.js";
import { writeDocuments } from "./yaml/write.js";

export { YamlError } from "./internal-yaml.js";
export type * from "./yaml/document.js";

/**
 * Reads every document that holds something, with the means to say where its values stand.
 *
 * @throws {@link YamlError} when the text is not YAML, or is past the limits on nesting and aliases
 */
export function parseYamlDocuments(text: string): YamlDocument[] {
  if (typeof text !== "string") throw new TypeError('expected a string; read a file as "utf8"');
  return readDocuments(text);
}

/**
 * Reads the objects in a manifest as kubectl does: by YAML 1.1's rules, without the empty
 * documents, and with the items of a `kind: List` in its place.
 *
 * @throws {@link YamlError} when the text is not YAML, or is past the limits on nesting and aliases
 */
export function parseYaml(text: string): unknown[] {
  return parseYamlDocuments(text).flatMap(({ value }) => unlisted(value));
}

function unlisted(value: unknown): unknown[] {
  const { kind, items } = (value ?? {}) as { kind?: unknown; items?: unknown };
  return kind === "List" && Array.isArray(items) ? items.flatMap(unlisted) : [value];
}

/**
 * Writes model instances or plain objects, one document each, with keys such as `kind` and `name`
 * first and the rest in their own order. A string that kubectl would take for anything else, such
 * as `no` or `0644`, is quoted.
 */
export function stringifyYaml(objects: object | Iterable<object>): string {
  const { encode } = createSerializer();
  const all = Symbol.iterator in objects ? [...objects] : [objects];
  return writeDocuments(all.map(encode));
}
