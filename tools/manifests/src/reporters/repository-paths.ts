import { existsSync, realpathSync } from "node:fs";
import { isWithin, portablePath, repositoryAround } from "@kindsmith/core/paths";

/**
 * Gives a file's path from the root of the repository around the current folder, which is how code
 * hosts know it. What is no file in that repository keeps its name.
 */
export function repositoryPaths(): (file: string) => string {
  const root = repositoryAround(process.cwd());
  return (file) => {
    if (!root || !existsSync(file)) return file;
    const path = realpathSync(file);
    return isWithin(root, path) ? portablePath(root, path) : file;
  };
}
