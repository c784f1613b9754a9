import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { compareText } from "@kindsmith/core/model/collections";
import { checkFormatVersion } from "@kindsmith/core/sources/io/format-version";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import type { Node } from "@kindsmith/core/sources/io/node";
import { didYouMean } from "@kindsmith/core/suggest";
import { workspaceFolders } from "./workspace-folders.js";

export interface Workspace {
  name: string;
  version: string;
  folder: string;
  manifest: Node;
}

/** A repository that is released with changesets. Its paths are relative to the current folder. */
export interface Repository {
  root: string;
  /** In order of name. */
  workspaces: Workspace[];
  /** The hand-written packages whose surface is watched beside the generated ones. */
  include: Workspace[];
  /** Whether a release may break consumers. */
  allowMajor: boolean;
}

const SETTINGS = ["version", "include", "allowMajor"];

/** Reads the nearest repository at or above the current folder. */
export function readRepository(): Repository {
  const root = relative(".", findRoot(process.cwd())) || ".";
  const workspaces = workspaceFolders(root)
    .map((folder) => ({ folder, manifest: readJsonObject(join(folder, "package.json")) }))
    .flatMap(({ folder, manifest }) => {
      const [name, version = "0.0.0"] = [
        manifest.get("name").text(),
        manifest.get("version").text(),
      ];
      return name ? [{ name, version, folder, manifest }] : [];
    })
    .sort((a, b) => compareText(a.name, b.name));

  const file = join(root, ".changeset/kindsmith.json");
  if (!existsSync(file)) return { root, workspaces, include: [], allowMajor: true };
  const settings = readJsonObject(file);
  checkFormatVersion(settings);
  for (const [key, value] of settings.entries()) {
    if (SETTINGS.includes(key)) continue;
    const advice = didYouMean(key, SETTINGS) || `; the settings are ${SETTINGS.join(", ")}`;
    value.fail(`unknown setting${advice}`);
  }
  const named = (item: Node) =>
    workspaces.find(({ name }) => name === item.string()) ??
    item.fail("no workspace has this name");
  const allowMajor = settings.get("allowMajor");
  return {
    root,
    workspaces,
    include: settings.get("include").items().map(named),
    allowMajor: !allowMajor.present || !!allowMajor.flag(),
  };
}

function findRoot(folder: string): string {
  if (existsSync(join(folder, ".changeset"))) return folder;
  if (dirname(folder) !== folder) return findRoot(dirname(folder));
  throw new InputError(
    "there is no .changeset folder here or above; run npm install -D @changesets/cli && npx changeset init",
  );
}
