import { groupOf } from "@kindsmith/core/model/query";
import type { Key, Node } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/internal";

/** An object that kubectl would send by itself. */
export interface ManifestObject {
  node: Node;
  /** Where it stands in its document. */
  at: Key[];
  /** Empty when it is not a string. */
  apiVersion: string;
  kind: string;
}

/** The value at a path of keys, or undefined. Unlike a node's accessors it never fails. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  let found = value;
  for (const key of keys) found = (found as Record<string, unknown> | null | undefined)?.[key];
  return found;
}

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

export function mapAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = valueAt(value, ...keys);
  return isObject(found) ? found : {};
}

export function textAt(value: unknown, ...keys: string[]): string {
  const found = valueAt(value, ...keys);
  return typeof found === "string" ? found : "";
}

/** @param list the list that the node is an item of, whose kind may say what the item leaves out */
export function objectAt(node: Node, list?: ManifestObject): ManifestObject {
  const implied = list?.kind === "List" ? undefined : list;
  return {
    node,
    at: node.path,
    apiVersion: textAt(node.value, "apiVersion") || (implied?.apiVersion ?? ""),
    kind: textAt(node.value, "kind") || (implied?.kind.replace(/List$/, "") ?? ""),
  };
}

/** The document itself, or the items of a list. */
export function* objectsIn(node: Node, list?: ManifestObject): Iterable<ManifestObject> {
  const object = objectAt(node, list);
  const items = node.isObject && object.kind.endsWith("List") ? node.get("items") : undefined;
  if (items && (Array.isArray(items.value) || (object.kind === "List" && !items.present))) {
    for (const item of items.items()) yield* objectsIn(item, object);
  } else yield object;
}

/** @param kinds each is `Kind`, `group/Kind` or `group/version/Kind` */
export function isOfKinds({ apiVersion, kind }: ManifestObject, kinds: string[]): boolean {
  if (kinds.length === 0) return false;
  const names = [kind, `${groupOf(apiVersion) || "core"}/${kind}`, `${apiVersion}/${kind}`];
  return names.some((name) => kinds.includes(name));
}
