import { join, posix } from "node:path";
import picomatch from "picomatch";
import { buildKustomization } from "../kustomize/build.js";
import type { SourceFile } from "../opened.js";
import type { Repository, TreeEntry } from "./repository.js";
import { normalPath, pathBelow, splitPaths } from "./select.js";

const KUSTOMIZATION = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;

/**
 * The folders that paths name in a commit, and the paths that name nothing. A glob names those
 * that it matches and that have a kustomization.
 */
export function selectKustomizations(tree: TreeEntry[], paths: string[]) {
  const { wanted, isExcluded } = splitPaths(paths);
  const files = tree.map(({ path }) => path).filter((path) => KUSTOMIZATION.test(path));
  const folderOf = (file: string) => normalPath(posix.dirname(file));
  const foldersAt = (path: string): string[] => {
    if (files.includes(path)) return [folderOf(path)];
    // Kustomize itself says best what is wrong with a folder that has no kustomization.
    if (tree.some((entry) => pathBelow(path, entry.path) !== undefined)) return [path];
    if (!picomatch.scan(path).isGlob) {
      const isLinked = tree.some(
        (entry) => entry.isLink && pathBelow(entry.path, path) !== undefined,
      );
      return isLinked ? [path] : [];
    }
    const matches = picomatch(path);
    return files.filter((file) => matches(file) || matches(folderOf(file))).map(folderOf);
  };
  const folders = new Set<string>();
  const missing = wanted.filter((path) => {
    const found = foldersAt(normalPath(path));
    for (const folder of found) if (!isExcluded(folder)) folders.add(folder);
    return found.length === 0;
  });
  return { folders: [...folders], missing };
}

/** @param prefix what errors put before a folder's path */
export async function buildKustomizations(
  repository: Repository,
  commit: string,
  folders: string[],
  prefix: string,
): Promise<SourceFile[]> {
  if (folders.length === 0) return [];
  return repository.withCheckout(commit, async (checkout) => {
    const built: SourceFile[] = [];
    for (const path of folders) {
      const bytes = await buildKustomization(join(checkout, path), prefix + path);
      built.push({ name: `${path} (built)`, bytes });
    }
    return built;
  });
}
