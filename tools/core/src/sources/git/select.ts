import { posix } from "node:path";
import picomatch from "picomatch";
import type { Repository, TreeEntry } from "./repository.js";

const DOCUMENT = /\.(ya?ml|json)(\.gz)?$/i;
const SKIPPED = /(^|\/)(\.|node_modules\/)/;
const MAX_LINK_DEPTH = 8;

/** A path as git spells it. The root is the empty string. */
export function normalPath(path: string): string {
  return posix.normalize(path).replace(/^\/|\/$|^\.\/?$/g, "");
}

/** What follows the folder in a path that is in it, or is it. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  return folder === "" || path.startsWith(`${folder}/`)
    ? path.slice(folder.length + (folder ? 1 : 0))
    : undefined;
}

/** The paths that add files, and a test for what those that start with `!` leave out. */
export function splitPaths(paths: string[]) {
  const wanted = paths.filter((path) => !path.startsWith("!"));
  const excluded = paths
    .filter((path) => path.startsWith("!"))
    .map((path) => normalPath(path.slice(1)));
  const isExcluded = picomatch(excluded.flatMap((path) => (path ? [path, `${path}/**`] : [])));
  return { wanted, isExcluded };
}

/**
 * The files that paths name in a commit, and the paths that name nothing. A folder gives its YAML
 * and JSON files, as one on disk does, and a chart's folder gives all its files.
 */
export async function selectFiles(repository: Repository, tree: TreeEntry[], paths: string[]) {
  const { wanted, isExcluded } = splitPaths(paths);
  const bases = wanted.map((path) => picomatch.scan(normalPath(path)).base);
  const files = await followLinks(repository, tree, bases);

  const chosen = new Set<TreeEntry>();
  const missing = wanted.filter((path) => {
    const found = filesAt(files, normalPath(path));
    for (const file of found) if (!isExcluded(file.path)) chosen.add(file);
    return found.length === 0;
  });
  return { files: [...chosen], missing };
}

function filesAt(files: TreeEntry[], path: string): TreeEntry[] {
  const inside = files.filter((file) => pathBelow(path, file.path) !== undefined);
  if (inside.length === 0 && picomatch.scan(path).isGlob) {
    const matches = picomatch([path, `${path}/**`]);
    return files.filter((file) => DOCUMENT.test(file.path) && matches(file.path));
  }
  if (inside.some((file) => pathBelow(path, file.path) === "Chart.yaml")) return inside;
  return inside.filter((file) => {
    const rest = pathBelow(path, file.path) ?? "";
    return rest === "" || (DOCUMENT.test(rest) && !SKIPPED.test(rest));
  });
}

/** Puts their targets in place of the links in and above the folders. Links never lead outside. */
async function followLinks(repository: Repository, tree: TreeEntry[], folders: string[]) {
  const matters = ({ path }: TreeEntry) =>
    folders.some((folder) => (pathBelow(folder, path) ?? pathBelow(path, folder)) !== undefined);
  const files = tree.filter((entry) => !entry.isLink && matters(entry));
  let links = tree
    .filter((entry) => entry.isLink && matters(entry))
    .map((entry) => ({ entry, seenAt: entry.path }));
  const followed = new Set<string>();
  for (let depth = 0; depth < MAX_LINK_DEPTH && links.length > 0; depth++) {
    const targets = await repository.read(links.map(({ entry }) => entry));
    const next: typeof links = [];
    for (const [index, { entry, seenAt }] of links.entries()) {
      const target = normalPath(posix.join(posix.dirname(entry.path), `${targets[index]}`));
      const reached = tree.filter(({ path }) => pathBelow(target, path) !== undefined);
      // A folder is entered once, which also ends loops.
      if (reached.length > 1 && followed.has(target)) continue;
      followed.add(target);
      for (const each of reached) {
        const path = posix.join(seenAt, pathBelow(target, each.path) ?? "");
        if (each.isLink) next.push({ entry: each, seenAt: path });
        else files.push({ ...each, path });
      }
    }
    links = next;
  }
  return files;
}
