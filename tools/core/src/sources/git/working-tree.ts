import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import picomatch from "picomatch";
import { isWithin, portablePath } from "../../paths.js";
import { isGitAddress } from "../arguments.js";
import { listFiles } from "../io/files.js";
import type { GitSource, Source } from "../source.js";
import { normalPath, splitPaths } from "./select.js";

/**
 * What a source of tags would give if the files on the disk were committed and tagged. It is nothing
 * for a source in another repository than the config's.
 *
 * @returns with the sources, the folders in which their files are or may come
 */
export function inWorkingTree(source: GitSource, configFolder: string) {
  const top = resolve(source.git);
  const isOwn = !isGitAddress(source.git) && isWithin(top, resolve(configFolder));
  if (!source.tags || !isOwn) return undefined;
  const { wanted, isExcluded } = splitPaths(source.paths);
  const places = wanted.map(normalPath).map((path) => {
    const { base, isGlob } = picomatch.scan(path);
    return {
      folder: join(top, base),
      matches: isGlob ? picomatch([path, `${path}/**`]) : () => true,
    };
  });
  const sources = places.flatMap(({ folder, matches }): Source[] => {
    if (!existsSync(folder)) return [];
    if (source.kustomize) return [{ kustomize: folder }];
    if (existsSync(join(folder, "Chart.yaml"))) return [{ helm: folder, values: source.values }];
    return [...listFiles(folder)].filter((file) => {
      const path = portablePath(top, file);
      return matches(path) && !isExcluded(path);
    });
  });
  return { sources, folders: places.map(({ folder }) => folder) };
}
