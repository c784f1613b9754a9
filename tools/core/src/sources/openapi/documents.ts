import { isDeepStrictEqual } from "node:util";
import { formatPlace } from "../../input-error.js";
import { compareText } from "../../model/collections.js";
import type { Node } from "../io/node.js";

function isV2(document: Node): boolean {
  return document.get("swagger").present;
}

function pathsOf(document: Node): string[] {
  return document
    .get("paths")
    .entries()
    .map(([path]) => path);
}

function tableOf(document: Node): Node {
  const v2 = isV2(document);
  const version = document.get(v2 ? "swagger" : "openapi");
  if (!(v2 ? /^2(\.0)?$/ : /^3(\.|$)/).test(String(version.value))) {
    version.expected("OpenAPI version 2.0 or 3");
  }
  return v2 ? document.get("definitions") : document.get("components").get("schemas");
}

/** Orders documents by their content: v2 before v3, and the core group before the others. */
export function inOrder(documents: Node[]): Node[] {
  return documents
    .map((document) => ({ document, key: `${isV2(document) ? 2 : 3}${pathsOf(document)[0]}` }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ document }) => document);
}

/**
 * The definitions of all documents, by key. One server's documents repeat shared types, in slightly
 * different words where an extension serves them, and the first counts. Rivals must agree.
 */
export function definitionsIn(documents: Node[]): Map<string, Node> {
  const definitions = new Map<string, Node>();
  const owners = new Map<string, Node>();
  for (const document of documents) {
    for (const [key, schema] of tableOf(document).entries()) {
      const [earlier, owner] = [definitions.get(key), owners.get(key)];
      if (!earlier || !owner) {
        definitions.set(key, schema);
        owners.set(key, document);
      } else if (!isDeepStrictEqual(earlier.value, schema.value) && areRivals(owner, document)) {
        schema.fail(
          `this is defined differently at ${formatPlace(earlier.place)}; give one of them`,
        );
      }
    }
  }
  return definitions;
}

/** Whether two documents may describe the same part of an API, in the same dialect. */
function areRivals(a: Node, b: Node): boolean {
  if (isV2(a) !== isV2(b)) return false;
  const [left, right] = [new Set(pathsOf(a)), pathsOf(b)];
  return left.size === 0 || right.length === 0 || right.some((path) => left.has(path));
}
