import type { Json } from "../model/api.js";
import { RECORD_FILE } from "../sources/io/files.js";
import { mergeManifest } from "./manifest.js";
import type { OutputFile } from "./output-file.js";
import { checksumOf, type FileChange, isSameContent, OwnedFolder } from "./owned-folder.js";
import {
  hasNotice,
  MANIFEST,
  markOf,
  type OutputRecord,
  readJsonIn,
  readRecord,
  recordFile,
} from "./record.js";
import { type Transaction, transact } from "./transaction.js";

const README = "README.md";

/** Whether the user may have a hand in a file, so that no checksum tells if it is up to date. */
const isShared = (path: string) => path === MANIFEST || path === README;

/** An `OutputFile` as bytes, which pass between threads without being copied. */
export interface EncodedFile {
  path: string;
  content: Uint8Array;
}

export type KnownFile = OutputFile | { path: string; checksum: string };

/** A generated package's folder, in which the README and parts of `package.json` are the user's. */
export class PackageFolder {
  private readonly owned: OwnedFolder;
  private readonly earlier: OutputRecord;
  private readonly record: OutputRecord = { files: new Map() };

  /** @param transaction without one, it only compares */
  constructor(
    readonly folder: string,
    transaction?: Transaction,
  ) {
    this.owned = new OwnedFolder(folder, (path, bytes) => this.isOurs(path, bytes), transaction);
    this.owned.tree.mustRead(RECORD_FILE);
    this.earlier = readRecord(folder);
  }

  /** @returns what `keepAll` needs to find these files again */
  putAll(files: (OutputFile | EncodedFile)[]): KnownFile[] {
    return files.map(({ path, content }) => {
      const bytes =
        typeof content === "string"
          ? Buffer.from(content)
          : Buffer.from(content.buffer, content.byteOffset, content.length);
      this.put(path, bytes);
      return isShared(path)
        ? { path, content: String(bytes) }
        : { path, checksum: checksumOf(bytes) };
    });
  }

  /** Takes the files as they are, if every one is there unchanged. Otherwise it takes none. */
  keepAll(files: KnownFile[]): boolean {
    const marks = new Map<string, string>();
    for (const file of files) {
      if ("content" in file) continue;
      const present = this.owned.tree.read(file.path);
      if (!present || checksumOf(present) !== file.checksum) return false;
      marks.set(file.path, markOf(present));
    }
    for (const file of files) {
      if ("content" in file) this.put(file.path, Buffer.from(file.content));
      else this.owned.keep(file.path);
    }
    for (const [path, mark] of marks) this.record.files.set(path, mark);
    return true;
  }

  /** @param sweep a folder in which a generated file is removed even if the record does not list it */
  finish(sweep?: string): FileChange[] {
    const swept = sweep ? this.owned.tree.filesIn(sweep) : [];
    return this.owned.finish([...this.earlier.files.keys(), ...swept], recordFile(this.record));
  }

  private put(path: string, content: Buffer): void {
    if (path === MANIFEST) {
      this.putManifest(String(content));
      return;
    }
    this.record.files.set(path, markOf(content));
    const readme = path === README ? this.owned.tree.mustRead(path) : undefined;
    if (readme && !this.isOurs(path, readme)) this.owned.keep(path);
    else this.owned.put(path, content);
  }

  private putManifest(content: string): void {
    const { version: _, ...manifest } = JSON.parse(content);
    this.record.manifest = manifest;
    const present = this.owned.tree.mustRead(MANIFEST);
    if (!present || !this.earlier.manifest || isSameContent(present, content)) {
      this.owned.put(MANIFEST, content);
      return;
    }
    const value = readJsonIn(this.folder, MANIFEST)?.value as Json;
    const merged = mergeManifest(this.earlier.manifest, { value, text: String(present) }, content);
    this.owned.put(MANIFEST, merged, () => true);
  }

  private isOurs(path: string, bytes: Buffer): boolean {
    return hasNotice(bytes) || this.earlier.files.get(path) === checksumOf(bytes);
  }
}

export interface PackageOutput {
  folder: string;
  files: OutputFile[];
  /** As `PackageFolder.finish` takes it. */
  sweep?: string;
}

/** The files in which a folder differs from a whole package. With a transaction, they are staged. */
export function changesTo({ folder, files, sweep }: PackageOutput, transaction?: Transaction) {
  const written = new PackageFolder(folder, transaction);
  written.putAll(files);
  return written.finish(sweep);
}

/** Brings packages' folders up to date: all of them, or on any failure none. */
export function writePackages(packages: PackageOutput[]): Promise<FileChange[][]> {
  return transact((transaction) => packages.map((each) => changesTo(each, transaction)));
}
