import fs from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { onFile } from "../sources/io/files.js";

export type Content = string | Uint8Array;

const STAGING = /^\.kindsmith-staging-(\d+)(.*)$/;

/** The stagings of this process, which its number alone does not tell from those of a killed run. */
const inUse = new Set<string>();

/**
 * Changes to one folder, prepared in a hidden folder inside it and then moved into place. A folder
 * that holds only our files moves as one, so an update is a handful of renames, which can be undone.
 */
export class Staging {
  private root: string | undefined;
  private readonly changed = new Set<string>();
  private readonly kept = new Set<string>();
  private readonly stagedFolders = new Set<string>();
  private readonly undo: (() => void)[] = [];
  private moves: string[] = [];
  /** The folders that did not exist before, the deepest first. */
  private readonly created: string[] = [];

  /** @param claim what in the folder is changed; two runs cannot hold the same claim */
  constructor(
    private readonly folder: string,
    private readonly claim = "",
  ) {}

  /** Writes a file's next content to the disk, and changes nothing yet. */
  write(path: string, content: Content, mode?: number): void {
    this.changed.add(path);
    onFile(join(this.folder, path), () => {
      fs.writeFileSync(this.stagedFile(path), content);
      if (mode !== undefined) fs.chmodSync(this.stagedFile(path), mode);
    });
  }

  remove(path: string): void {
    this.open();
    this.changed.add(path);
  }

  /** Says that a file is ours and stays as it is, so that its folder may move as one. */
  keep(path: string): void {
    this.kept.add(path);
  }

  /** Completes the folders that will move, and changes nothing yet. */
  prepare(): void {
    this.clearLeftovers();
    const moves = movesFor(this.folder, this.changed, this.kept);
    this.moves = [...moves];
    for (const path of this.kept) {
      const file = join(this.folder, path);
      if (!ancestry(path).some((step) => moves.has(step))) continue;
      onFile(file, () => linkOrCopy(file, this.stagedFile(path)));
    }
  }

  /** Makes the changes, in the order in which they were staged. */
  commit(): void {
    this.moves.forEach((path, index) => {
      const file = join(this.folder, path);
      const [staged, old] = [join(this.open(), "new", path), join(this.open(), `old-${index}`)];
      onFile(file, () => {
        const stats = fs.lstatSync(file, { throwIfNoEntry: false });
        const replaced = fs.existsSync(staged);
        if (stats?.isFile() && replaced) {
          // A file is replaced in one step, so that package.json is never missing.
          linkOrCopy(file, old);
          fs.renameSync(staged, file);
          this.undo.push(() => fs.renameSync(old, file));
          return;
        }
        if (stats) this.move(file, old);
        if (replaced) this.move(staged, file);
      });
    });
  }

  /** Puts back what `commit` moved, and removes the folders that were made for it. */
  revert(): void {
    for (const step of this.undo.splice(0).reverse()) step();
    this.clean();
    for (const folder of this.created.splice(0)) {
      if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
    }
  }

  clean(): void {
    if (this.root === undefined) return;
    fs.rmSync(this.root, { recursive: true, force: true });
    inUse.delete(this.root);
    this.root = undefined;
  }

  private open(): string {
    if (this.root !== undefined) return this.root;
    const root = resolve(this.folder, `.kindsmith-staging-${process.pid}${this.claim}`);
    this.clearLeftovers();
    onFile(this.folder, () => {
      // One at a time, because a recursive mkdir reports most failures as a missing file.
      for (const path of missingFolders(dirname(root))) {
        if (makeFolder(path)) this.created.unshift(path);
      }
      fs.mkdirSync(root);
    });
    inUse.add(root);
    this.root = root;
    return root;
  }

  private stagedFile(path: string): string {
    const file = join(this.open(), "new", path);
    if (!this.stagedFolders.has(dirname(file))) fs.mkdirSync(dirname(file), { recursive: true });
    this.stagedFolders.add(dirname(file));
    return file;
  }

  private move(from: string, to: string): void {
    fs.renameSync(from, to);
    this.undo.push(() => fs.renameSync(to, from));
  }

  /** Removes what a killed run left, and refuses to go on beside a run that has the same claim. */
  private clearLeftovers(): void {
    const { folder } = this;
    for (const name of fs.existsSync(folder) ? onFile(folder, () => fs.readdirSync(folder)) : []) {
      const [, pid, claim] = STAGING.exec(name) ?? [];
      const file = join(folder, name);
      if (claim !== this.claim || resolve(file) === this.root) continue;
      if (Number(pid) === process.pid ? inUse.has(resolve(file)) : isRunning(Number(pid))) {
        const cause = "another run is writing here; if none is, delete this folder";
        throw new InputError(cause, { file });
      }
      onFile(file, () => fs.rmSync(file, { recursive: true, force: true }));
    }
  }
}

/** The folders that must be made for this one to exist, the topmost first. */
function missingFolders(folder: string): string[] {
  const isRoot = dirname(folder) === folder;
  return isRoot || fs.existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

/** Makes a folder, unless another run that shares it has just done so. */
function makeFolder(path: string): boolean {
  try {
    fs.mkdirSync(path);
    return true;
  } catch (error) {
    if (fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** For each change, the topmost path above it that holds nothing of the user's. */
function movesFor(folder: string, changed: Set<string>, kept: Set<string>): Set<string> {
  if (changed.size === 0) return changed;
  const ours = new Set([...kept, ...changed]);
  const parents = new Set([...ours].flatMap((path) => ancestry(posix.dirname(path))));
  const verdicts = new Map<string, boolean>();
  const isOurs = (path: string): boolean => {
    if (!parents.has(path)) return ours.has(path);
    if (!verdicts.has(path)) {
      const names = fs.existsSync(join(folder, path)) ? fs.readdirSync(join(folder, path)) : [];
      verdicts.set(
        path,
        names.every((name) => isOurs(`${path}/${name}`)),
      );
    }
    return verdicts.get(path) === true;
  };
  return new Set([...changed].map((path) => ancestry(path).find(isOurs) ?? path));
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
function ancestry(path: string): string[] {
  return path === "." ? [] : [...ancestry(posix.dirname(path)), path];
}

/** Gives a file a second name. A link keeps its time, so build tools see no change. */
function linkOrCopy(file: string, copy: string): void {
  try {
    fs.linkSync(file, copy);
  } catch {
    fs.copyFileSync(file, copy);
  }
}
