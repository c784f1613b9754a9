import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MANIFEST, readJsonIn } from "@kindsmith/core/output/record";

/** Those of kindsmith's packages that a generated one depends on, and cannot find from its folder. */
export function missingPackages(folder: string): string[] {
  const dependencies = readJsonIn(folder, MANIFEST)?.get("dependencies").entries() ?? [];
  return dependencies
    .map(([name]) => name)
    .filter((name) => name.startsWith("@kindsmith/") && !isInstalled(name, resolve(folder)));
}

function isInstalled(name: string, folder: string): boolean {
  if (existsSync(join(folder, "node_modules", name))) return true;
  return dirname(folder) !== folder && isInstalled(name, dirname(folder));
}
