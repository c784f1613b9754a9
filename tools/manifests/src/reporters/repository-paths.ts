import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { repositoryAround } from "../repository/work-tree.js";

/**
 * Gives a file's path from the root of the repository around the current folder, which is how code
 * hosts know it. What is no file in that repository keeps its name.
 */
export function repositoryPaths(): (file: string) => string {
  const root = repositoryAround(process.cwd());
  return (file) => {
    if (!root || !existsSync(file)) return file;
    const path = relative(root, realpathSync(file));
    return path.startsWith(`..${sep}`) || isAbsolute(path) ? file : path.replaceAll(sep, "/");
  };
}
