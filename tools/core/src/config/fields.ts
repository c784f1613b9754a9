import type { Node } from "../sources/io/node.js";
import { didYouMean } from "../suggest.js";

/** Refuses a setting that the given part of the schema does not list. */
export function checkKeys(node: Node, { properties }: { properties: object }): void {
  const known = Object.keys(properties);
  const unknown = Object.keys(node.object()).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const advice = didYouMean(unknown, known) || `; the settings here are ${known.join(", ")}`;
  node.get(unknown).fail(`unknown setting${advice}`);
}

export function checkDistinct(names: Node[]): void {
  const seen = new Set<unknown>();
  for (const name of names.filter((node) => node.present)) {
    if (seen.has(name.value)) name.fail(`${name.value} is given twice`);
    seen.add(name.value);
  }
}

export function optional<T>(node: Node, read: (node: Node) => T): T | undefined {
  return node.present ? read(node) : undefined;
}

/** A string that is not empty. */
export function word(node: Node): string {
  return node.text() ?? node.expected("a string that is not empty");
}

/** The items of a list that is not empty. */
export function filled(node: Node): Node[] {
  const items = node.items();
  return items.length > 0 ? items : node.fail("expected a list with at least one item");
}

/** One or more strings, none of them empty. */
export function words(node: Node): string[] {
  return filled(node).map(word);
}

export function matching(node: Node, pattern: string, what: string): string {
  const { value } = node;
  return typeof value === "string" && new RegExp(pattern).test(value) ? value : node.expected(what);
}
