import { resolve } from "node:path";
import { foldersAround, portablePath } from "@kindsmith/core/paths";
import { Repository } from "@kindsmith/core/sources/git/repository";
import picomatch from "picomatch";
import { sortAt } from "./repository/work-tree.js";

/** Globs, and the folder at which they start. */
export interface Exclusion {
  globs: string[];
  folder: string;
}

/**
 * Says whether a file matches a glob, or is in a folder that does. As in `.gitignore`, a glob with
 * no slash before its end matches at any depth.
 */
export function excluder(exclusions: Exclusion[]): (file: string) => boolean {
  const matchers = exclusions.map(({ globs, folder }) => {
    const patterns = globs.flatMap((glob) => {
      const path = glob.replace(/\/+$/, "");
      const rooted = path.startsWith(`${folder}/`) ? path.slice(folder.length) : path;
      const pattern = rooted.includes("/") ? rooted.replace(/^\.?\//, "") : `**/${rooted}`;
      return pattern ? [pattern, `${pattern}/**`] : [];
    });
    const matches = picomatch(patterns, { dot: true, nonegate: true });
    return (file: string) => {
      const path = portablePath(folder, file);
      // No wildcard matches "..", so a file outside the folder is also tried without those steps.
      return matches(path) || matches(path.replace(/^(\.\.\/)+/, ""));
    };
  });
  return (file) => matchers.some((matches) => matches(file));
}

/** Says whether git ignores a file in one of the folders. */
export async function ignoredByGit(paths: string[]): Promise<(file: string) => boolean> {
  const ignored = new Set<string>();
  for (const folder of paths.filter((path) => sortAt(path) === "folder")) {
    const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    const output = await new Repository(folder, folder).git(args, "cannot list what git ignores");
    for (const path of output.toString().split("\0").filter(Boolean))
      ignored.add(resolve(folder, path));
  }
  return (file) =>
    ignored.size > 0 && foldersAround(resolve(file)).some((each) => ignored.has(each));
}
