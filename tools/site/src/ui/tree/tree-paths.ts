import { anchorOf, withoutIndexes } from "../../shared/addresses";
import { fieldPaths, type WalkedField } from "../../shared/field-paths";
import type { AbsentField, TreeNode } from "../../shared/pages";

export interface Located {
  /** As much of the path as exists. */
  found: string[];
  /** The first name on the path that does not. */
  missing?: string;
  /** What other versions know of that name. */
  absent?: AbsentField;
}

export function locate(nodes: TreeNode[], path: string[]): Located {
  const found: string[] = [];
  let node = nodes[0];
  let isInMap = false;
  for (const name of path) {
    const field = node?.fields.find((each) => each.name === name);
    const absent = node?.absent?.find((each) => each.name === name);
    if (field) {
      found.push(name);
      node = nodes[field.node ?? -1];
    } else if (absent || !isInMap) return { found, missing: name, absent };
    // Any other name is a key of the map, and in a map of plain values so is all the rest.
    isInMap = field ? field.holds === "value" : !node;
  }
  return { found };
}

/** The anchors of a field and of all that hold it. */
export function anchorsAlong(path: string[]): string[] {
  return path.map((_, index) => anchorOf(path.slice(0, index + 1)));
}

const MAX_VISITED = 20_000;

/** Every field's path, the shallowest first, up to a limit. */
export function allPaths(nodes: TreeNode[]): WalkedField[] {
  return fieldPaths(
    0,
    (each) => nodes[each]?.fields.map(({ name, node }) => [name, node]),
    MAX_VISITED,
  );
}

/** The anchors of the fields that match a filter, and of those that hold them. */
export function filterFields(nodes: TreeNode[], query: string) {
  if (!query.trim()) return undefined;
  const paths = allPaths(nodes).filter(({ path }) => matches(path, query));
  return {
    matching: new Set(paths.map(({ path }) => anchorOf(path))),
    holding: new Set(paths.flatMap(({ path }) => anchorsAlong(path.slice(0, -1)))),
  };
}

/** Whether a path ends in a name that holds the query's last word, after its other words. */
function matches(path: string[], query: string): boolean {
  const words = withoutIndexes(query)
    .toLowerCase()
    .split(/[\s.*]+/)
    .filter(Boolean);
  const whole = path.join(".").toLowerCase();
  const name = (path.at(-1) ?? "").toLowerCase();
  return name.includes(words.at(-1) ?? "") && words.every((word) => whole.includes(word));
}
