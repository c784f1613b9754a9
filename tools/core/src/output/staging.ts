import fs from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { onFile, RECORD_FILE } from "../sources/io/files.js";
import type { PendingChanges } from "./pending-changes.js";

const STAGING = /^\.kindsmith-staging-(\d+)$/;

/**
 * One package's update, prepared in a hidden folder and then moved into place. A folder that holds
 * only generated files moves as one, so the update is a handful of renames, which can be undone.
 */
export class Staging {
  private readonly root: string;
  private readonly undo: (() => void)[] = [];
  private moves: string[] = [];
  /** The folders that did not exist before, the deepest first. */
  private readonly created: string[] = [];

  constructor(private readonly pending: PendingChanges) {
    this.root = join(pending.folder, `.kindsmith-staging-${process.pid}`);
  }

  /** Writes the new files beside the package, and changes nothing in it. */
  prepare(): void {
    const { folder, wanted, changes } = this.pending;
    onFile(folder, () => {
      // One at a time, because a recursive mkdir reports most failures as a missing file.
      for (const path of missingFolders(resolve(folder))) {
        if (makeFolder(path)) this.created.unshift(path);
      }
      for (const path of ["", "old", "new"]) fs.mkdirSync(join(this.root, path));
    });
    const moves = movesFor(this.pending);
    // The record goes last, so that it never claims what was not written.
    this.moves = [...moves].sort((a, b) => Number(a === RECORD_FILE) - Number(b === RECORD_FILE));
    const changed = new Set(changes.map(({ path }) => path));
    const folders = new Set<string>();
    for (const [path, content] of wanted) {
      if (!ancestry(path).some((step) => moves.has(step))) continue;
      const [file, staged] = [join(folder, path), join(this.root, "new", path)];
      onFile(file, () => {
        if (!folders.has(dirname(staged))) fs.mkdirSync(dirname(staged), { recursive: true });
        folders.add(dirname(staged));
        if (changed.has(path)) fs.writeFileSync(staged, content);
        else keep(file, staged);
      });
    }
  }

  commit(): void {
    this.moves.forEach((path, index) => {
      const file = join(this.pending.folder, path);
      const [staged, old] = [join(this.root, "new", path), join(this.root, "old", String(index))];
      onFile(file, () => {
        const stats = fs.lstatSync(file, { throwIfNoEntry: false });
        const replaced = fs.existsSync(staged);
        if (stats?.isFile() && replaced) {
          // A file is replaced in one step, so that package.json is never missing.
          keep(file, old);
          fs.renameSync(staged, file);
          this.undo.push(() => fs.renameSync(old, file));
          return;
        }
        if (stats) this.move(file, old);
        if (replaced) this.move(staged, file);
      });
    });
  }

  /** Puts back what `commit` moved, and removes the folders that `prepare` made. */
  revert(): void {
    for (const step of this.undo.toReversed()) step();
    this.clean();
    for (const folder of this.created) {
      if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
    }
  }

  clean(): void {
    if (fs.existsSync(this.root)) fs.rmSync(this.root, { recursive: true });
  }

  private move(from: string, to: string): void {
    fs.renameSync(from, to);
    this.undo.push(() => fs.renameSync(to, from));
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

/** Removes what a killed run left in a folder, and refuses one that another run is writing. */
export function clearLeftovers(folder: string): void {
  for (const name of fs.existsSync(folder) ? onFile(folder, () => fs.readdirSync(folder)) : []) {
    const pid = Number(STAGING.exec(name)?.[1]);
    if (!pid) continue;
    const file = join(folder, name);
    if (pid !== process.pid && isRunning(pid)) {
      throw new InputError("another run is writing here; if none is, delete this folder", { file });
    }
    fs.rmSync(file, { recursive: true });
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
function movesFor({ folder, wanted, changes }: PendingChanges): Set<string> {
  const ours = new Set([...wanted.keys(), ...changes.map(({ path }) => path)]);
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
  return new Set(changes.map(({ path }) => ancestry(path).find(isOurs) ?? path));
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
function ancestry(path: string): string[] {
  return path === "." ? [] : [...ancestry(posix.dirname(path)), path];
}

/** Gives a file a second name. A link keeps its time, so build tools see no change. */
function keep(file: string, copy: string): void {
  try {
    fs.linkSync(file, copy);
  } catch {
    fs.copyFileSync(file, copy);
  }
}
