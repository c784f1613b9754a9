import { statSync } from "node:fs";
import { InputError } from "@kindsmith/core/input-error";
import { groupBy } from "@kindsmith/core/model/collections";
import { isUrl } from "@kindsmith/core/sources/io/address";
import {
  listFiles,
  readBytes,
  readStandardInput,
  STANDARD_INPUT,
} from "@kindsmith/core/sources/io/files";
import type { PlanOptions } from "./deploy/options.js";
import { failed, type ManifestFile } from "./files.js";
import { isBuildFile } from "./repository/tool-files.js";
import type { WorkTree } from "./repository/work-tree.js";
import { survey } from "./survey.js";
import type { Threads } from "./threads/threads.js";

export interface OpenOptions extends PlanOptions {
  threads?: Threads;
  /** The repository that the paths are in, if it is not the one around them. */
  tree?: WorkTree;
}

/**
 * The files at the given paths, in which `-` is standard input. They can be gone through any
 * number of times, and only what can be read just once, such as a pipe, is held in memory.
 */
export async function openManifests(
  paths: string[],
  options: OpenOptions = {},
): Promise<ManifestFile[]> {
  const { isExcluded, threads, build, config } = options;
  const byPath = new Map<string, ManifestFile[]>();
  for (const path of new Set(paths)) byPath.set(path, await filesAt(path, isExcluded));
  const files = [...byPath.values()].flat();
  const onDisk = files.filter(({ madeBy, skip }) => !madeBy && !skip);
  await (threads ? threads.survey(onDisk) : survey(onDisk));
  const isAlone = ({ file, foundIn, isOrdinary }: ManifestFile) =>
    isOrdinary && foundIn === undefined && !isBuildFile(file);
  if (files.every(isAlone)) return files;

  const { WorkTree } = await import("./repository/work-tree.js");
  const { Surroundings } = await import("./repository/surroundings.js");
  const treeOf = (path: string) => options.tree ?? WorkTree.around(path, config?.file);
  const opened: ManifestFile[][] = [];
  for (const group of groupBy([...byPath.keys()], (path) => treeOf(path).root).values()) {
    const own = group.flatMap((path) => byPath.get(path) ?? []);
    const surroundings = await Surroundings.of(treeOf(group[0] as string), group, own, isExcluded);
    const loose = surroundings.looseVariables(options.variables);
    for (const file of own) if (loose && !file.isOrdinary) file.variables = loose;
    opened.push(
      build && surroundings.asksForBuild
        ? await (await import("./deploy/plan.js")).plan(surroundings, loose, { ...options, build })
        : await marked(own),
    );
  }
  return opened.flat();
}

async function filesAt(
  path: string,
  isExcluded: OpenOptions["isExcluded"],
): Promise<ManifestFile[]> {
  try {
    if (isUrl(path)) {
      throw new InputError("a manifest is not read from a URL; download it, or pipe it in", {
        file: path,
      });
    }
    const sort = path === "-" ? "pipe" : sortOf(path);
    if (sort === "pipe") return [await piped(path)];
    return sort === "file"
      ? [{ file: path, read: () => readBytes(path) }]
      : [...filesIn(path, isExcluded)];
  } catch (error) {
    return [failed(path === "-" ? STANDARD_INPUT : path, error)];
  }
}

async function marked(files: ManifestFile[]): Promise<ManifestFile[]> {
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
