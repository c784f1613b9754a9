import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { OutputFile } from "../print/text.js";

/** Writes a package's files into its folder. */
export function writePackage(folder: string, files: OutputFile[]): void {
  rmSync(join(folder, "dist"), { recursive: true, force: true });
  for (const { path, content } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
