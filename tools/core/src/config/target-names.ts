import { isAbsolute, resolve } from "node:path";
import type { Node } from "../sources/io/node.js";
import schema from "./config.schema.json" with { type: "json" };

/** What can name a target: a built-in one's name, a path, or a package with or without a subpath. */
export const TARGET_PATTERN = new RegExp(schema.definitions.target.anyOf[1]?.pattern as string);

/** Whether a target is named by its path. As in an import, a relative one starts with a dot. */
export function isTargetPath(name: string): boolean {
  return /^\.\.?[/\\]/.test(name) || isAbsolute(name);
}

/** One entry of a config's `targets`. A path becomes absolute. */
export function readTarget(node: Node, folder: string): string {
  const name = node.text();
  if (name === undefined || !TARGET_PATTERN.test(name)) {
    return node.expected('a target such as "models", a path such as "./target.mjs", or a package');
  }
  return isTargetPath(name) ? resolve(folder, name) : name;
}
