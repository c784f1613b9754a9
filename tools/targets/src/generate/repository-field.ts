import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { jsonFile, type OutputFile } from "@kindsmith/core/output/output-file";
import { MANIFEST } from "@kindsmith/core/output/record";
import type { RepositoryField } from "../kit/target.js";
import type { GenerateOptions } from "./options.js";

export function repositoryField(
  { repository, file }: GenerateOptions,
  folder: string,
): RepositoryField | undefined {
  if (!repository) return undefined;
  const start = file ? dirname(resolve(file)) : resolve();
  const directory = relative(checkoutAround(start) ?? start, folder).replaceAll(sep, "/");
  // npm rewrites any other spelling when it publishes, and warns of that.
  const url = repository.replace(/^(https?:.*?)(\.git)?\/?$/, "git+$1.git");
  return { type: "git", url, ...(directory.startsWith("..") ? {} : { directory }) };
}

export function withRepository(files: OutputFile[], repository?: RepositoryField): OutputFile[] {
  return files.map((file) =>
    repository && file.path === MANIFEST
      ? jsonFile(MANIFEST, { ...JSON.parse(file.content), repository })
      : file,
  );
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}
