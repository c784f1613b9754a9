import { esmDeclarations, ModuleFile, type OutputFile } from "../kit/index.js";

/** A module as CommonJS and as an ES module, each with its declarations. */
export function inAllFormats(path: string, fill: (file: ModuleFile) => void): OutputFile[] {
  const files = (["d.ts", "js", "mjs"] as const).map((format) => {
    const file = new ModuleFile(path, format);
    fill(file);
    return file.render();
  });
  return [...files, esmDeclarations(path)];
}
