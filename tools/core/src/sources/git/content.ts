import { join } from "node:path";
import { renderCrds } from "../helm/crds.js";
import { CHART_HINT } from "../helm/open.js";
import type { FetchedFiles, OpenContext, SourceFile } from "../opened.js";
import { inTemporaryFolder, writeInto } from "../run-tool.js";
import { DEFAULT_MINOR } from "../snapshot/embedded.js";
import type { GitSource } from "../source.js";
import { buildKustomizations, selectKustomizations } from "./kustomizations.js";
import { licenseIn } from "./license.js";
import type { Repository } from "./repository.js";
import { normalPath, pathBelow, selectFiles } from "./select.js";
import { compareVersions, sortTags } from "./tags.js";

/** What a source takes from one commit. Files are named by their paths in the repository. */
export interface Content {
  files: SourceFile[];
  /** The paths that the commit does not have. */
  missing: string[];
  license?: string;
  /** If Kustomize made the files: the folders that it built, and the id of each file in reach. */
  inputs?: string;
}

/** The paths that apply to a tag, or to a commit that is no release. */
export function pathsOf({ paths, pathsBefore = {} }: GitSource, tag?: string): string[] {
  const limit = sortTags(Object.keys(pathsBefore)).find(
    (version) => tag !== undefined && compareVersions(tag, version) < 0,
  );
  return (limit && pathsBefore[limit]) || paths;
}

export async function contentAt(
  repository: Repository,
  commit: string,
  source: GitSource,
  tag?: string,
): Promise<Content> {
  const paths = pathsOf(source, tag);
  const tree = await repository.tree(commit);
  const license = await licenseIn(repository, tree);
  if (source.kustomize) {
    const { folders, missing } = selectKustomizations(tree, paths);
    const prefix = `${repository.label}@${tag ?? commit.slice(0, 12)}:`;
    const files = await buildKustomizations(repository, commit, folders, prefix);
    const inputs = JSON.stringify([folders, tree.map(({ path, id }) => [path, id])]);
    return { files, missing, license, inputs };
  }
  const { files: entries, missing } = await selectFiles(repository, tree, paths);
  const contents = await repository.read(entries);
  const files = entries.map(({ path }, index) => ({
    name: path,
    bytes: contents[index] as Buffer,
  }));
  return { files, missing, license };
}

/**
 * A release's files as something to read, with its charts rendered.
 *
 * @param prefix what messages put before a file's path
 */
export function asPart(
  { prefix, paths }: { prefix: string; paths: string[] },
  source: GitSource,
  context: OpenContext,
  load: () => Promise<SourceFile[]>,
): FetchedFiles {
  const part: FetchedFiles = { label: prefix + paths.join(", "), read };
  return part;

  async function read() {
    let files = await load();
    const rendered: SourceFile[] = [];
    for (const chart of paths.map(normalPath)) {
      if (!files.some(({ name }) => pathBelow(chart, name) === "Chart.yaml")) continue;
      const own = files.filter(({ name }) => pathBelow(chart, name) !== undefined);
      files = files.filter(({ name }) => pathBelow(chart, name) === undefined);
      part.hint = CHART_HINT;
      const kubernetes = context.kubernetes ?? DEFAULT_MINOR;
      const bytes = await inTemporaryFolder((folder) => {
        for (const file of own) writeInto(folder, file.name, file.bytes);
        const options = { label: prefix + chart, values: source.values, kubernetes };
        return renderCrds(join(folder, chart), options);
      });
      rendered.push({ name: `${chart} (rendered)`, bytes });
    }
    return [...files, ...rendered].map(({ name, bytes }) => ({ name: prefix + name, bytes }));
  }
}

/** The form that is checksummed and cached: each file's name, NUL, its size, NUL, and its bytes. */
export function packFiles(files: SourceFile[]): Uint8Array {
  return Buffer.concat(
    files.flatMap(({ name, bytes }) => [Buffer.from(`${name}\0${bytes.length}\0`), bytes]),
  );
}

export function unpackFiles(packed: Uint8Array): SourceFile[] {
  const buffer = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const files: SourceFile[] = [];
  for (let at = 0; at < buffer.length; ) {
    const start = buffer.indexOf(0, buffer.indexOf(0, at) + 1) + 1;
    const [name = "", size] = buffer.toString("utf8", at, start).split("\0");
    at = start + Number(size);
    files.push({ name, bytes: buffer.subarray(start, at) });
  }
  return files;
}
