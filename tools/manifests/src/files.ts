import { statSync } from "node:fs";
import { InputError } from "@kindsmith/core/input-error";
import { type ParsedDocument, parseDocuments } from "@kindsmith/core/sources/io/documents";
import {
  listFiles,
  readBytes,
  readStandardInput,
  STANDARD_INPUT,
} from "@kindsmith/core/sources/io/files";
import type { Key } from "@kindsmith/core/sources/io/node";
import type { ManifestObject } from "./objects.js";
import type { SkipReason } from "./result.js";

export interface FilePosition {
  file: string;
  line: number;
  column: number;
}

/** Finds what the user wrote for a value of a rendered object. No steps stand for the object. */
export type SourceMap = (steps: Key[]) => FilePosition;

/** A file, what is piped in, or the output of a chart or an overlay. */
export interface ManifestFile {
  file: string;
  /** The folder that was searched. A file that the user named has none. */
  foundIn?: string;
  /** Why it is not checked at all. */
  skip?: SkipReason;
  /** What made the text, if it is not on the disk. */
  madeBy?: "pipe" | "helm" | "kustomize";
  /** @throws {@link InputError} when the file, or the folder that it stands for, cannot be read */
  read(): Uint8Array;
  /** Takes the place of `parseDocuments`, where the objects differ from the text. */
  parse?(): ParsedDocument[];
  sourceMapOf?(object: ManifestObject): SourceMap | undefined;
  /** Whether a rendered object comes from a file that is to be left out. */
  isExcluded?(object: ManifestObject): boolean;
}

export interface OpenOptions {
  /** Says whether a file that was found in a folder is to be left out. */
  isExcluded?: (file: string) => boolean;
  /** Build charts and Kustomize folders. Charts see this minor as the cluster's. */
  renderFor?: string;
}

/**
 * The files at the given paths, in which `-` is standard input. They can be gone through any
 * number of times, and only what can be read just once, such as a pipe, is held in memory.
 */
export async function openManifests(
  paths: string[],
  { isExcluded, renderFor }: OpenOptions = {},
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
  if (renderFor) return (await import("./render/render.js")).render(files, renderFor, isExcluded);
  if (files.every(({ foundIn }) => foundIn === undefined)) return files;
  const { Layout } = await import("./repository/layout.js");
  const layout = new Layout(files);
  return files.map((file) => layout.marked(file));
}

export function documentsOf(file: ManifestFile): ParsedDocument[] {
  return file.parse?.() ?? parseDocuments(file.read(), file.file);
}

/** A file whose check reports the given error. */
export function failed(path: string, error: unknown): ManifestFile {
  if (!(error instanceof InputError)) throw error;
  return {
    file: error.place?.file ?? path,
    read() {
      throw error;
    },
  };
}

/** Runs work on input whose faults are reported elsewhere, by the file's own check. */
export function ifReadable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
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
