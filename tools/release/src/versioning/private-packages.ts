import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import type { Workspace } from "./repository.js";

/**
 * Fails for a package that `changeset version` would pass over in silence. Packages in other
 * languages are private to npm, and changesets 3 versions private packages only when it is told to.
 */
export function requireVersioned(root: string, { name, manifest }: Workspace): void {
  if (!manifest.get("private").flag()) return;
  const file = join(root, ".changeset/config.json");
  const setting = existsSync(file) ? readJsonObject(file).get("privatePackages") : undefined;
  const version = setting?.isObject ? setting.get("version") : setting;
  if (version?.present ? version.flag() : (installedChangesetsMajor(root) ?? 2) < 3) return;
  throw new InputError(
    `changesets would never version ${name}, which is private to npm; add "privatePackages": { "version": true, "tag": true }`,
    { file },
  );
}

export function installedChangesetsMajor(root: string): number | undefined {
  const folder = changesetsFolder(root);
  const version = folder && readJsonObject(join(folder, "package.json")).get("version").string();
  return version ? Number.parseInt(version, 10) : undefined;
}

/** Where the repository's changesets is installed, if it is. */
export function changesetsFolder(root: string): string | undefined {
  const folders = createRequire(resolve(root, "package.json")).resolve.paths("@changesets/cli");
  return folders?.map((each) => join(each, "@changesets/cli")).find(existsSync);
}
