import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { cache } from "@kindsmith/core/cache";
import { InputError } from "@kindsmith/core/input-error";
import { readRecord } from "@kindsmith/core/output/record";
import { sha256 } from "@kindsmith/core/sha256";
import { onFile, readBytes } from "@kindsmith/core/sources/io/files";
import type { Workspace } from "./repository.js";

/** Files that npm may pack, but that are no part of a release. */
const HIDDEN = /(?:^|\/)(?:\.[^/]*|__pycache__)(?:\/|$)/;

/** Files whose changes call for no release. */
const IGNORED = /^package\.json$|(?:^|\/)CHANGELOG\.md$/;

/** npm packs these whatever the manifest says. They count only where it lists them. */
const LICENCE = /^(?:licen[cs]e|copying)(?:\.[^/]*)?$/i;

/** What tools leave in a Go module's folder. */
const NOT_IN_MODULE = /^(?:\..*|node_modules|vendor)$/;

/** The paths of the files that a package publishes, sorted. */
export async function publishedFiles(workspace: Workspace): Promise<string[]> {
  const listed = listedFiles(workspace) ?? [];
  const paths = await filesToSend(workspace);
  return paths.filter(
    (path) => !IGNORED.test(path) && (!LICENCE.test(path) || listed.includes(path)),
  );
}

/** Those files, with the manifests, the changelog and the licence that go with them. */
export async function filesToSend(workspace: Workspace): Promise<string[]> {
  const { folder, name } = workspace;
  const files = listedFiles(workspace);
  if (files?.includes("dist") && !existsSync(join(folder, "dist"))) {
    throw new InputError(`${name} is not built`, { file: join(folder, "dist") });
  }
  const bin = entryPoints(workspace);
  // npm takes seconds to match thousands of paths against its rules.
  const key = ["packed files", files, bin, whatNpmSees(folder)];
  const known = cache.get<string[]>(key);
  if (known) return known;
  const { default: packlist } = await import("npm-packlist");
  const tree = {
    path: folder,
    isProjectRoot: true,
    package: { files: files && [...files, "/pyproject.toml"], bin },
  };
  const paths = (await packlist(tree as unknown as Parameters<typeof packlist>[0]))
    // npm marks a path that starts with `@` as `./@…`.
    .map((path) => path.replace(/^\.\//, ""))
    .filter((path) => !HIDDEN.test(path))
    .sort();
  cache.set(key, paths);
  return paths;
}

/** npm packs these even where `files` leaves them out. */
function entryPoints({ manifest }: Workspace): string[] {
  const { main, browser, bin } = manifest.object();
  return [main, browser, bin, ...(manifest.get("bin").isObject ? Object.values(bin as object) : [])]
    .filter((path) => typeof path === "string")
    .map(posix.normalize);
}

/** All that decides which files npm packs: the names in a folder, and the rules that ignore some. */
function whatNpmSees(folder: string, isRoot = true): unknown[] {
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true })).map((entry) => {
    const { name } = entry;
    const path = join(folder, name);
    if (name === ".git" || (isRoot && name === "node_modules")) return name;
    if (entry.isDirectory()) return [name, whatNpmSees(path, false)];
    const hasRules = /^\.(npm|git)ignore$/.test(name) || (!isRoot && name === "package.json");
    return [name, entry.isFile(), hasRules && sha256(readBytes(path))];
  });
}

/** The manifest's `files`. A package in another language publishes what its target wrote. */
function listedFiles({ folder, manifest }: Workspace): string[] | undefined {
  if (manifest.get("files").present) return manifest.get("files").strings();
  const paths = [...readRecord(folder).files.keys()];
  if (paths.length === 0) return undefined;
  // A Go module is fetched from its tag, which has the hand-written files too.
  const beside = paths.includes("go.mod") ? readdirSync(folder) : [];
  const shipped = beside.filter((name) => !NOT_IN_MODULE.test(name) && !LICENCE.test(name));
  return [...new Set([...paths.map((path) => path.replace(/\/.*/s, "")), ...shipped])];
}
