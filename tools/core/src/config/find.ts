import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The nearest `kindsmith.config.json` in or above a folder. */
export function nearestConfig(folder: string): string | undefined {
  const file = join(folder, "kindsmith.config.json");
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}
