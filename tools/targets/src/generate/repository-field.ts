import { dirname, resolve } from "node:path";
import { jsonFile, type OutputFile } from "@kindsmith/core/output/output-file";
import { MANIFEST } from "@kindsmith/core/output/record";
import { isWithin, portablePath, repositoryAround } from "@kindsmith/core/paths";
import type { RepositoryField } from "../kit/target.js";
import type { GenerateOptions } from "./options.js";

export function repositoryField(
  { repository, file }: GenerateOptions,
  folder: string,
): RepositoryField | undefined {
  if (!repository) return undefined;
  const start = file ? dirname(resolve(file)) : resolve();
  const root = repositoryAround(start) ?? start;
  // npm rewrites any other spelling when it publishes, and warns of that.
  const url = repository.replace(/^(https?:.*?)(\.git)?\/?$/, "git+$1.git");
  const place = isWithin(root, resolve(folder)) ? { directory: portablePath(root, folder) } : {};
  return { type: "git", url, ...place };
}

export function withRepository(files: OutputFile[], repository?: RepositoryField): OutputFile[] {
  return files.map((file) =>
    repository && file.path === MANIFEST
      ? jsonFile(MANIFEST, { ...JSON.parse(file.content), repository })
      : file,
  );
}
