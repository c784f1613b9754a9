import { relative, sep } from "node:path";
import picomatch from "picomatch";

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
      const path = relative(folder, file).replaceAll(sep, "/");
      // No wildcard matches "..", so a file outside the folder is also tried without those steps.
      return matches(path) || matches(path.replace(/^(\.\.\/)+/, ""));
    };
  });
  return (file) => matchers.some((matches) => matches(file));
}
