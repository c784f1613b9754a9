import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersAround } from "../paths.js";
import type { Config } from "./config.js";

export const CONFIG_FILE = "kindsmith.config.json";

/** The nearest config in or above a folder. */
export function nearestConfig(folder: string): string | undefined {
  return foldersAround(folder)
    .map((each) => join(each, CONFIG_FILE))
    .find(existsSync);
}

/** As `loadConfig`, but a command that finds no config does not pay for loading the reader. */
export async function findConfig(path?: string): Promise<Config | undefined> {
  if (!path && !nearestConfig(process.cwd())) return undefined;
  return (await import("./load.js")).loadConfig(path);
}
