import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../input-error.js";
import { onFile } from "../sources/io/files.js";

/** Looks at what is in a folder, without passing through a symbolic link. */
export class Tree {
  private readonly known = new Map<string, Stats | undefined>();

  constructor(private readonly folder: string) {}

  read(path: string): Buffer | undefined {
    if (!this.stat(path)?.isFile()) return undefined;
    const file = join(this.folder, path);
    return onFile(file, () => readFileSync(file));
  }

  /** Like `read`, but fails where a link or the like is in the way of a file at this path. */
  mustRead(path: string): Buffer | undefined {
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
