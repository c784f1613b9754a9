import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { splitPaths } from "@kindsmith/core/sources/git/select";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { onFile, readBytes } from "@kindsmith/core/sources/io/files";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import { getPackagesSync } from "@manypkg/get-packages";
import { PnpmTool, RootTool, YarnTool } from "@manypkg/tools";
import picomatch from "picomatch";

/** The folders of npm's, Yarn's or pnpm's workspaces, or else the root itself. */
export function workspaceFolders(root: string): string[] {
  const { tool, patterns } = workspaceSettings(root);
  try {
    // The library would look further up, and knows npm and Yarn only by their lockfiles, which a
    // new repository lacks.
    const tools = [{ ...tool, isMonorepoRootSync: () => true }];
    const { packages } = getPackagesSync(resolve(root), { tools });
    return packages.map(({ relativeDir }) => join(root, relativeDir));
  } catch (error) {
    // The library does not say which manifest it could not parse.
    if (error instanceof SyntaxError) manifestsOf(root, patterns).forEach(checkManifest);
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new InputError(`the workspaces cannot be read: ${cause}`, { file: root });
  }
}

function workspaceSettings(root: string) {
  const workspaces = readJsonObject(join(root, "package.json")).get("workspaces");
  const file = join(root, "pnpm-workspace.yaml");
  // That file may be empty, or hold only other settings.
  const [pnpm] = existsSync(file) ? parseDocuments(readBytes(file), file) : [];
  const listed = pnpm?.node.find("packages");
  if (listed) return { tool: PnpmTool, patterns: listed.strings() };
  if (!workspaces.present) return { tool: RootTool, patterns: [] };
  // The tool for Yarn reads npm's form of `workspaces` too.
  const list = workspaces.isObject ? workspaces.get("packages") : workspaces;
  return { tool: YarnTool, patterns: list.strings() };
}

/** The root's `package.json`, and those in the folders that match the patterns. */
function manifestsOf(root: string, patterns: string[]): string[] {
  const { wanted, isExcluded } = splitPaths(patterns);
  const isWanted = picomatch(wanted.map((pattern) => pattern.replace(/\/$/, "")));
  return [".", ...foldersBelow(root, ".").filter((each) => isWanted(each) && !isExcluded(each))]
    .map((folder) => join(root, folder, "package.json"))
    .filter((file) => existsSync(file));
}

function foldersBelow(root: string, folder: string): string[] {
  const path = join(root, folder);
  return onFile(path, () => readdirSync(path, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
    .map(({ name }) => posix.join(folder, name))
    .flatMap((child) => [child, ...foldersBelow(root, child)]);
}

function checkManifest(file: string): void {
  readJsonObject(file);
  try {
    JSON.parse(readFileSync(file, "utf8"));
  } catch {
    // Our reader takes more encodings than the library's does.
    throw new InputError("save this file as UTF-8 without a byte order mark", { file });
  }
}
