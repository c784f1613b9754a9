import type { Node } from "./node.js";

/** Fails unless a stored file has a format that this kindsmith reads. */
export function checkFormatVersion(document: Node, key = "version", newest = 1): void {
  const version = document.get(key);
  if (typeof version.value === "number" && version.value > newest) {
    version.fail(`this kindsmith reads version ${newest}, not ${version.value}; upgrade kindsmith`);
  }
  if (version.value !== 1 && version.value !== newest) version.expected(`"${key}": 1`);
}
