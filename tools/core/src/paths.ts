// How paths on this machine stand to each other.
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** Whether a path is the folder or lies under it. Both must be resolved. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The path from a folder, with slashes on every system, as git, npm and URLs spell it. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** The folder itself, and then each one above it. */
export function foldersAround(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAround(dirname(folder))];
}

/** Where git is not installed, GitHub's checkout has no `.git`, and only its variable says so. */
export function repositoryAround(folder: string): string | undefined {
  return foldersAround(folder).find(
    (each) => existsSync(join(each, ".git")) || each === process.env.GITHUB_WORKSPACE,
  );
}
