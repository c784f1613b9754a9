import { createRequire } from "node:module";
import { resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Node } from "@kindsmith/core/sources/io/node";
import type TS from "typescript";
import type { Surface } from "../surface/graph.js";
import type { Manifest, PackageFiles } from "../surface/package-files.js";
import { readSurface } from "../surface/read-surface.js";

/** A package as it is, or as it would be with other files. */
export interface PackageView {
  folder: string;
  manifest: Manifest;
  files: PackageFiles;
  /** What its target says that it exports. Without this, its files are read. */
  declared?: Node;
}

export function surfaceOf({ folder, manifest, files, declared }: PackageView): Surface {
  return readSurface(manifest, files, () => loadTypeScript(folder), declared);
}

/** Takes kindsmith's own compiler, or else the repository's. It is too heavy to load unasked. */
export function loadTypeScript(folder: string): typeof TS {
  for (const from of [import.meta.url, resolve(folder, "package.json")]) {
    try {
      const ts: typeof TS = createRequire(from)("typescript");
      if (ts.JSDocParsingMode) return ts;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new InputError(
    "reading TypeScript needs TypeScript 5.3 or a later 5.x; run npm install -D typescript@5",
  );
}
