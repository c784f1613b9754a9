import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { sha256 } from "../sha256.js";
import { isInside } from "./output-file.js";
import type { Content, Staging } from "./staging.js";
import type { Transaction } from "./transaction.js";
import { Tree } from "./tree.js";

/** A file in which a folder differs from what the generator would write. */
export interface FileChange {
  /** Relative to the folder, with forward slashes. */
  path: string;
  change: "added" | "changed" | "removed";
}

/**
 * Brings a folder of generated files up to date, a file at a time, so that none stays in memory. It
 * overwrites and removes only files that are ours, and follows no link.
 *
 * @example
 * const site = new OwnedFolder(out, (path, bytes) => recorded[path] === checksumOf(bytes), transaction);
 * for (const path of built) site.put(path, readFileSync(join(work, path)));
 * site.finish(Object.keys(recorded), { path: "record.json", content });
 */
export class OwnedFolder {
  readonly tree: Tree;
  private readonly staging: Staging | undefined;
  /** The paths so far, by their lower case. */
  private readonly paths = new Map<string, string>();
  private readonly changes: FileChange[] = [];
  private readonly conflicts: string[] = [];

  /**
   * @param isOurs whether a file that is there is as an earlier run wrote it
   * @param transaction without one, it only compares
   */
  constructor(
    readonly folder: string,
    private readonly isOurs: (path: string, bytes: Buffer) => boolean,
    transaction?: Transaction,
  ) {
    this.tree = new Tree(folder);
    this.staging = transaction?.folder(folder);
  }

  put(path: string, content: Content, isOurs = this.isOurs): void {
    this.claim(path);
    const present = this.tree.mustRead(path);
    if (present && isSameContent(present, content)) {
      this.staging?.keep(path);
      return;
    }
    this.changes.push({ path, change: present ? "changed" : "added" });
    if (present && !isOurs(path, present)) this.conflicts.push(path);
    else this.staging?.write(path, content);
  }

  /** Like `put`, for a file that is known to have the right content. */
  keep(path: string): void {
    this.claim(path);
    this.staging?.keep(path);
  }

  /**
   * @param earlier the paths of the earlier run; those that are still ours and no longer wanted go
   * @param record the list of our files. It is written last, so that it never claims too much.
   */
  finish(earlier: Iterable<string>, record: { path: string; content: Content }): FileChange[] {
    for (const path of new Set(earlier)) {
      const isWanted = path === record.path || this.paths.get(path.toLowerCase()) === path;
      const present = isWanted || !isInside(path) ? undefined : this.tree.read(path);
      if (!present || !this.isOurs(path, present)) continue;
      this.changes.push({ path, change: "removed" });
      this.staging?.remove(path);
    }
    this.put(record.path, record.content, () => true);

    const [first, ...more] = this.conflicts;
    if (first === undefined || !this.staging) return this.changes;
    const others = more.length > 0 ? `, nor ${more.length} more such files` : "";
    throw new InputError(
      `kindsmith did not write this file as it is now, and will not overwrite it${others}; move it away, or choose another --out`,
      { file: join(this.folder, first) },
    );
  }

  private claim(path: string): void {
    const place = { file: this.folder };
    if (!isInside(path)) throw new InputError(`${path} would be outside the package`, place);
    const rival = this.paths.get(path.toLowerCase());
    if (rival) throw new InputError(`${rival} and ${path} would be one file`, place);
    this.paths.set(path.toLowerCase(), path);
  }
}

/** A checksum that stays the same when git changes the line ends of a text. */
export function checksumOf(content: Content): string {
  return sha256(withPlainLineEnds(content)).slice(0, 32);
}

export function isSameContent(one: Content, other: Content): boolean {
  return withPlainLineEnds(one).equals(withPlainLineEnds(other));
}

function withPlainLineEnds(content: Content): Buffer {
  const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content);
  if (!bytes.includes("\r") || !isUtf8(bytes)) return bytes;
  return Buffer.from(bytes.toString().replaceAll("\r\n", "\n"));
}
