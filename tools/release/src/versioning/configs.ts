import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { CONFIG_FILE } from "@kindsmith/core/config/find";
import { loadConfig } from "@kindsmith/core/config/load";
import { packagesOf } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import { isWithin } from "@kindsmith/core/paths";
import { RECORD_FILE } from "@kindsmith/core/sources/io/files";
import type { Repository } from "./repository.js";

export interface FoundConfigs {
  configs: Config[];
  /** Why each of the other config files in the repository could not be read. */
  faults: string[];
}

/**
 * The configs that name the sources of a repository's packages: the given ones, the nearest one,
 * and each other `kindsmith.config.json` in the repository that can be about its workspaces.
 */
export function findConfigs({ root, workspaces }: Repository, given: string[]): FoundConfigs {
  const byFile = new Map<string, Config>();
  const parents = new Set(workspaces.map(({ folder }) => dirname(resolve(folder))));
  const nearest = loadConfig();
  // One above the repository is about something else, unless it writes into a workspace.
  const isOurs =
    nearest &&
    (isWithin(resolve(root), resolve(nearest.file)) ||
      outputFolders(nearest).some((out) => out && parents.has(out)));
  for (const config of [...given.map((file) => loadConfig(file)), isOurs ? nearest : undefined]) {
    if (config) byFile.set(config.file, config);
  }
  const faults: string[] = [];
  for (const file of configFilesIn(root).filter((each) => !byFile.has(resolve(each)))) {
    try {
      const config = loadConfig(file) as Config;
      const mayWriteHere = (out?: string) =>
        out ? parents.has(out) : [...parents].some((parent) => isAtOrAbove(config, parent));
      if (outputFolders(config).some(mayWriteHere)) byFile.set(config.file, config);
    } catch (error) {
      // It may be an example or a test's input, which must not stop a release.
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  }
  const configs = [...byFile.values()].filter((config) => outputFolders(config).length > 0);
  return { configs, faults };
}

/** Whether a config is in the given folder or in one above it. */
export function isAtOrAbove({ file }: Config, folder: string): boolean {
  return isWithin(dirname(resolve(file)), resolve(folder));
}

/** For each package, the folder that holds its targets, unless the config leaves that to `--out`. */
function outputFolders(config: Config) {
  return packagesOf(config).map(({ out }) => out);
}

/** Leaves out what is hidden, installed or generated, and other changesets repositories. */
function configFilesIn(folder: string): string[] {
  const below = entriesOf(folder)
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
    .map(({ name }) => join(folder, name))
    .filter((child) => ![".changeset", RECORD_FILE].some((mark) => existsSync(join(child, mark))))
    .sort()
    .flatMap(configFilesIn);
  const own = join(folder, CONFIG_FILE);
  return existsSync(own) ? [own, ...below] : below;
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // If a closed folder hides a config, its packages are reported as having no sources.
    return [];
  }
}
