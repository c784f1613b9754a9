import { unescape as unescapePercents } from "node:querystring";
import { isObject } from "@kindsmith/runtime/internal";
import type { Node } from "../io/node.js";

const DEFINITION = /^#\/(?:definitions|components\/schemas)\/(.+)$/;

/** One step of a JSON pointer in a URL, where `/` is written `~1` and `~` is written `~0`. */
export function unescapeStep(step: string): string {
  return unescapePercents(step).replaceAll("~1", "/").replaceAll("~0", "~");
}

/** The key of the definition that a `$ref` names, if the documents have one. */
export function targetOf(reference: string, keys: { has(key: string): boolean }) {
  const written = DEFINITION.exec(reference)?.[1];
  if (written === undefined) return undefined;
  return [written, unescapeStep(written)].find((key) => keys.has(key));
}

/** The `$ref`s in a schema, wherever the schema reader would follow one. */
export function referencesIn(schema: Node, found: Node[] = []): Node[] {
  if (!isObject(schema.value)) return found;
  const reference = schema.find("$ref");
  if (reference) found.push(reference);
  const branches = schema.find("allOf")?.items() ?? [];
  const children = [
    ...(branches.length === 1 ? branches : []),
    ...(schema.find("properties")?.entries() ?? []).map(([, property]) => property),
    schema.find("items"),
    schema.find("additionalProperties"),
  ];
  for (const child of children) if (child) referencesIn(child, found);
  return found;
}
