/** The files that a package publishes, by path with forward slashes. */
export interface PackageFiles {
  /** Sorted. */
  paths: string[];
  has(path: string): boolean;
  text(path: string): string;
}

export type ExportTarget = string | null | ExportTarget[] | { [key: string]: ExportTarget };

/** What of a `package.json` decides the surface. */
export interface Manifest {
  name: string;
  exports?: ExportTarget;
  main?: string;
  types?: string;
  bin?: string | Record<string, string>;
}

/**
 * Every subpath that consumers can import, such as `.` or `./apps/v1`, with the published files
 * behind it. A pattern does not expose a file or folder whose name starts with an underscore.
 */
export function entryPointsOf(manifest: Manifest, files: PackageFiles): Map<string, string[]> {
  const { exports = [manifest.types ?? null, manifest.main ?? null] } = manifest;
  const bySubpath = Object.keys(exports ?? {})[0]?.startsWith(".");
  const entries = Object.entries(bySubpath ? (exports as object) : { ".": exports });
  const exact = entries.filter(([subpath]) => !subpath.includes("*"));
  const taken = new Set(exact.flatMap(([, target]) => pathsIn(target)));
  const found = new Map<string, string[]>();

  // The more specific entry wins, so it comes later.
  for (const [subpath, target] of entries.sort(([a], [b]) => specificity(a) - specificity(b))) {
    for (const known of [...found.keys()])
      if (match(subpath, known) !== undefined) found.delete(known);
    for (const pattern of pathsIn(target)) {
      for (const path of files.paths) {
        const star = match(pattern, path);
        if (star === undefined || /(?:^|\/)_/.test(star) || (star && taken.has(path))) continue;
        const name = subpath.replace("*", () => star);
        found.set(name, [...(found.get(name) ?? []), path]);
      }
    }
  }
  found.delete("./package.json");
  return found;
}

function pathsIn(target: ExportTarget): string[] {
  if (typeof target === "string") return [target.replace(/^\.\//, "")];
  return Object.values(target ?? {}).flatMap(pathsIn);
}

function specificity(subpath: string): number {
  return subpath.includes("*") ? subpath.indexOf("*") : Number.MAX_SAFE_INTEGER;
}

/** What the pattern's star stands for in the text: an empty string if it has none. */
function match(pattern: string, text: string): string | undefined {
  const [start = "", end] = pattern.split("*");
  if (end === undefined) return pattern === text ? "" : undefined;
  const fits = text.length >= pattern.length && text.startsWith(start) && text.endsWith(end);
  return fits ? text.slice(start.length, text.length - end.length) : undefined;
}
