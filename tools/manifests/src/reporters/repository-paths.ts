import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/**
 * Gives a file's path from the root of the repository around the current folder, which is how code
 * hosts know it. What is no file in that repository keeps its name.
 */
export function repositoryPaths(): (file: string) => string {
  const root = rootAround(process.cwd());
  return (file) => {
    if (!root || !existsSync(file)) return file;
    const path = relative(root, realpathSync(file));
    return path.startsWith(`..${sep}`) || isAbsolute(path) ? file : path.replaceAll(sep, "/");
  };
}

/** Where git is not installed, GitHub's checkout has no `.git`, and only its variable says so. */
function rootAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git")) || folder === process.env.GITHUB_WORKSPACE) return folder;
  return dirname(folder) === folder ? undefined : rootAround(dirname(folder));
}
