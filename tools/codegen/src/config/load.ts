import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "./config.js";

/** Reads the given config file, or else the nearest `kindsmith.config.json` at or above here. */
export function loadConfig(path?: string): Config | undefined {
  const file = path ? resolve(path) : nearestConfig(process.cwd());
  return file ? { ...JSON.parse(readFileSync(file, "utf8")), file } : undefined;
}

function nearestConfig(folder: string): string | undefined {
  const file = join(folder, "kindsmith.config.json");
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}
