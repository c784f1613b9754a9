import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { readRecord } from "@kindsmith/core/output/record";
import type { Workspace } from "./repository.js";

/** Files that npm may pack, but whose changes call for no release. */
const IGNORED = /(?:^|\/)(?:\.[^/]*|__pycache__|package\.json|CHANGELOG\.md)(?:\/|$)/;

/** npm packs these whatever the manifest says. They count only where it lists them. */
const LICENCE = /^(?:licen[cs]e|copying)(?:\.[^/]*)?$/i;

/** The paths of the files that a package publishes, sorted. */
export async function publishedFiles({ folder, manifest, name }: Workspace): Promise<string[]> {
  const listed = manifest.get("files");
  const files = listed.present ? listed.strings() : generatedEntries(folder);
  if (files?.includes("dist") && !existsSync(join(folder, "dist"))) {
    throw new InputError(`${name} is not built`, { file: join(folder, "dist") });
  }
  const { default: packlist } = await import("npm-packlist");
  const tree = {
    path: folder,
    isProjectRoot: true,
    package: { files: files && [...files, "/pyproject.toml"] },
  };
  const paths = await packlist(tree as unknown as Parameters<typeof packlist>[0]);
  return (
    paths
      // npm marks a path that starts with `@` as `./@…`.
      .map((path) => path.replace(/^\.\//, ""))
      .filter((path) => !IGNORED.test(path) && (!LICENCE.test(path) || files?.includes(path)))
      .sort()
  );
}

/** What a package in another language publishes: the files and folders that its target wrote. */
function generatedEntries(folder: string): string[] | undefined {
  const paths = [...readRecord(folder).files.keys()];
  if (paths.length === 0) return undefined;
  return [...new Set(paths.map((path) => path.replace(/\/.*/s, "")))];
}
