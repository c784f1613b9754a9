import { join } from "node:path";
import { changesetsFolder } from "../versioning/private-packages.js";
import type { Workspace } from "../versioning/repository.js";
import { ask, must } from "./program.js";

/**
 * Has changesets tag each version, because its GitHub Action makes releases of the tags that
 * changesets reports.
 *
 * @param withheld the packages whose versions were not published, and must not be tagged
 * @returns the lines that report the new tags
 */
export function tagVersions(root: string, withheld: Workspace[]): string[] {
  const folder = changesetsFolder(root);
  const git = (...args: string[]) => ask("git", args, root).ok;
  if (!folder || !git("rev-parse", "HEAD")) return [];
  // Changesets passes over only a version whose tag exists, so those have one while it runs.
  const placeholders = withheld
    .map(({ name, version }) => `refs/tags/${name}@${version}`)
    .filter((ref) => git("update-ref", ref, "HEAD", ""));
  try {
    const args = [join(folder, "bin.js"), "tag"];
    const output = must("changesets could not tag the versions", process.execPath, args, root);
    return output.split("\n").filter((line) => line.includes("New tag"));
  } finally {
    for (const ref of placeholders) git("update-ref", "-d", ref);
  }
}
