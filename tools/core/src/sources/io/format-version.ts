import type { Node } from "./node.js";

/** Fails unless a stored file has the format that this kindsmith reads. Each has had only one. */
export function checkFormatVersion(document: Node, key = "version"): void {
  const version = document.get(key);
  if (typeof version.value === "number" && version.value > 1) {
    version.fail(`this kindsmith reads version 1, not ${version.value}; upgrade kindsmith`);
  }
  if (version.value !== 1) version.expected(`"${key}": 1`);
}
