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
export async function tagVersions(root: string, withheld: Workspace[]): Promise<string[]> {
  const folder = changesetsFolder(root);
  const git = async (...args: string[]) => (await ask("git", args, root)).ok;
  if (!folder || !(await git("rev-parse", "HEAD"))) return [];
  // Changesets passes over only a version whose tag exists, so those have one while it runs.
  const placeholders: string[] = [];
  for (const { name, version } of withheld) {
    const ref = `refs/tags/${name}@${version}`;
    if (await git("update-ref", ref, "HEAD", "")) placeholders.push(ref);
  }
  try {
    const args = [join(folder, "bin.js"), "tag"];
    const output = await must(
      "changesets could not tag the versions",
      process.execPath,
      args,
      root,
    );
    return output.split("\n").filter((line) => line.includes("New tag"));
  } finally {
    for (const ref of placeholders) await git("update-ref", "-d", ref);
  }
}
