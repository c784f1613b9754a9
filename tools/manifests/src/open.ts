import { statSync } from "node:fs";
import { InputError } from "@kindsmith/core/input-error";
import {
  listFiles,
  readBytes,
  readStandardInput,
  STANDARD_INPUT,
} from "@kindsmith/core/sources/io/files";
import { failed, type ManifestFile, type OpenOptions } from "./files.js";
import { survey } from "./survey.js";
import type { Threads } from "./threads/threads.js";

/**
 * The files at the given paths, in which `-` is standard input. They can be gone through any
 * number of times, and only what can be read just once, such as a pipe, is held in memory.
 */
export async function openManifests(
  paths: string[],
  { isExcluded, renderFor, threads }: OpenOptions & { threads?: Threads } = {},
): Promise<ManifestFile[]> {
  const files: ManifestFile[] = [];
  for (const path of new Set(paths)) {
    try {
      const sort = path === "-" ? "pipe" : sortOf(path);
      if (sort === "pipe") files.push(await piped(path));
      else if (sort === "file") files.push({ file: path, read: () => readBytes(path) });
      else for (const file of filesIn(path, isExcluded)) files.push(file);
    } catch (error) {
      files.push(failed(path === "-" ? STANDARD_INPUT : path, error));
    }
  }
  const onDisk = files.filter(({ madeBy, skip }) => !madeBy && !skip);
  await (threads ? threads.survey(onDisk) : survey(onDisk));
  if (renderFor) return (await import("./render/render.js")).render(files, renderFor, isExcluded);
  if (files.every(({ foundIn }) => foundIn === undefined)) return files;
  const { Layout } = await import("./repository/layout.js");
  const layout = new Layout(files);
  return files.map((file) => layout.marked(file));
}

function sortOf(path: string): "file" | "folder" | "pipe" {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : "pipe";
  } catch {
    return "file";
  }
}

async function piped(path: string): Promise<ManifestFile> {
  const bytes = path === "-" ? await readStandardInput() : readBytes(path);
  const name = path === "-" ? STANDARD_INPUT : path;
  const file: ManifestFile = { file: name, madeBy: "pipe", read: () => bytes };
  if (!Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("# Source: "))
    return file;
  const { helmSourceMaps, templateFinder } = await import("./render/helm-places.js");
  return { ...file, sourceMapOf: helmSourceMaps(bytes, templateFinder()) };
}

function* filesIn(folder: string, isExcluded: OpenOptions["isExcluded"]): Iterable<ManifestFile> {
  let found = false;
  for (const file of listFiles(folder)) {
    found = true;
    const skip = isExcluded?.(file) ? "excludedFiles" : undefined;
    yield { file, foundIn: folder, skip, read: () => readBytes(file) };
  }
  if (!found) throw new InputError("there is no .yaml, .yml or .json file here", { file: folder });
}
