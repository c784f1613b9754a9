import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../input-error.js";
import type { Json } from "../model/api.js";
import { onFile, RECORD_FILE } from "../sources/io/files.js";
import { mergeManifest } from "./manifest.js";
import type { OutputFile } from "./output-file.js";
import { isInside } from "./output-file.js";
import {
  asRead,
  checksumOf,
  hasNotice,
  MANIFEST,
  readJsonIn,
  readRecord,
  recordFile,
} from "./record.js";

/** A file in which a package's folder differs from what the generator would write. */
export interface FileChange {
  /** Relative to the package, with forward slashes. */
  path: string;
  change: "added" | "changed" | "removed";
}

export interface PackageOutput {
  folder: string;
  files: OutputFile[];
  /** A folder in which a generated file is removed even if the record does not list it. */
  sweep?: string;
}

/** What is in a package's folder, set against what should be. */
export interface PendingChanges {
  folder: string;
  /** The content of every file that the generator keeps there, by path. */
  wanted: Map<string, string>;
  changes: FileChange[];
  /** The changed paths at which the file is not the generator's. */
  conflicts: string[];
}

/** Compares a folder with a package's files. It reads only, and follows no link. */
export function pendingChangesOf({ folder, files, sweep }: PackageOutput): PendingChanges {
  checkPaths(folder, files);
  const tree = new Tree(folder);
  tree.mustRead(RECORD_FILE);
  const record = readRecord(folder);
  const isOurs = (path: string, text: string) =>
    path === RECORD_FILE || hasNotice(text) || record.files.get(path) === checksumOf(text);

  const pending: PendingChanges = { folder, wanted: new Map(), changes: [], conflicts: [] };
  for (const { path, content } of [...files, recordFile(files)]) {
    const text = tree.mustRead(path);
    let wanted = content;
    if (text !== undefined && !holds(text, content)) {
      if (path === MANIFEST && record.manifest) {
        const value = readJsonIn(folder, path)?.value as Json;
        wanted = mergeManifest(record.manifest, { value, text }, content);
      } else if (!isOurs(path, text)) {
        // A package's own README is the user's to write.
        if (path === "README.md") continue;
        pending.conflicts.push(path);
      }
    }
    pending.wanted.set(path, wanted);
    if (!holds(text, wanted))
      pending.changes.push({ path, change: text === undefined ? "added" : "changed" });
  }
  for (const path of new Set([...record.files.keys(), ...(sweep ? tree.filesIn(sweep) : [])])) {
    const text = pending.wanted.has(path) || !isInside(path) ? undefined : tree.read(path);
    if (text !== undefined && isOurs(path, text)) pending.changes.push({ path, change: "removed" });
  }
  return pending;
}

function holds(text: string | undefined, content: string): boolean {
  return text === content || (text !== undefined && text === asRead(content));
}

function checkPaths(folder: string, files: OutputFile[]): void {
  const seen = new Map<string, string>();
  for (const { path } of files) {
    if (!isInside(path))
      throw new InputError(`${path} would be outside the package`, { file: folder });
    const rival = seen.get(path.toLowerCase());
    if (rival) throw new InputError(`${rival} and ${path} would be one file`, { file: folder });
    seen.set(path.toLowerCase(), path);
  }
}

/** Looks at what is in a folder, without passing through a symbolic link. */
class Tree {
  private readonly known = new Map<string, Stats | undefined>();

  constructor(private readonly folder: string) {}

  /** A file's text, with the line ends that it had before git changed them. */
  read(path: string): string | undefined {
    if (!this.stat(path)?.isFile()) return undefined;
    const file = join(this.folder, path);
    return asRead(onFile(file, () => readFileSync(file, "utf8")));
  }

  /** Like `read`, but fails where a link or the like is in the way of a file at this path. */
  mustRead(path: string): string | undefined {
    for (let step = path; ; step = posix.dirname(step)) {
      const stats = this.stat(step);
      if (stats && !(step === path ? stats.isFile() : stats.isDirectory())) {
        const cause = stats.isSymbolicLink()
          ? "is a symbolic link, and kindsmith does not write through links"
          : `is in the way of a generated ${step === path ? "file" : "folder"}`;
        throw new InputError(cause, { file: join(this.folder, step) });
      }
      if (stats || step === ".") return this.read(path);
    }
  }

  filesIn(path: string): string[] {
    if (!this.stat(path)?.isDirectory()) return [path];
    return readdirSync(join(this.folder, path)).flatMap((name) => this.filesIn(`${path}/${name}`));
  }

  private stat(path: string): Stats | undefined {
    if (!this.known.has(path)) {
      const file = join(this.folder, path);
      const reachable = path === "." || this.stat(posix.dirname(path))?.isDirectory();
      const look = () => lstatSync(file, { throwIfNoEntry: false });
      this.known.set(path, reachable ? onFile(file, look) : undefined);
    }
    return this.known.get(path);
  }
}
