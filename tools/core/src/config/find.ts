import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "./config.js";

/** The nearest `kindsmith.config.json` in or above a folder. */
export function nearestConfig(folder: string): string | undefined {
  const file = join(folder, "kindsmith.config.json");
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}

/** As `loadConfig`, but a command that finds no config does not pay for loading the reader. */
export async function findConfig(path?: string): Promise<Config | undefined> {
  if (!path && !nearestConfig(process.cwd())) return undefined;
  return (await import("./load.js")).loadConfig(path);
}
