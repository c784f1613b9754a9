import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { foldersAround, isWithin, portablePath, repositoryAround } from "@kindsmith/core/paths";
import { NotBuilt } from "../coverage.js";

/** What is at a path, after links. A path that cannot be asked about has nothing. */
export function sortAt(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}

/** The absolute path without links, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : join(realPath(dirname(whole)), basename(whole));
  }
}

/** The files of a repository, outside of which no build may read. All paths here are real ones. */
export class WorkTree {
  private constructor(
    readonly root: string,
    /** Without a repository or a config, the root is only a guess. */
    readonly isCertain: boolean,
    /** Gives the name by which the user knows a file. */
    readonly shown: (path: string) => string,
    /** Where to look for what deploys the files. A hidden folder is a world of its own. */
    readonly home = root,
    private readonly gitFolder = join(root, ".git"),
  ) {}

  /** The git repository of a path, or else the outermost of the config's folder, the current one and its own. */
  static around(path: string, config: string | undefined): WorkTree {
    const folder = realPath(sortAt(path) === "folder" ? path : dirname(path));
    const starts = [process.cwd(), config && realPath(dirname(config))];
    const repository = repositoryAround(folder);
    const guess = foldersAround(folder).findLast((each) => starts.includes(each));
    const root = repository ?? guess ?? folder;
    const shown = (each: string) => (isAbsolute(path) ? each : relative("", each));
    const isHidden = (each: string) => /(^|[/\\])\.[^.]/.test(relative(root, each));
    const inner = foldersAround(folder).findLast((each) => starts.includes(each) && isHidden(each));
    const home = isHidden(folder) ? (inner ?? folder) : root;
    return new WorkTree(root, repository !== undefined || root === starts[1], shown, home);
  }

  /** The files of a commit, of this repository or another, in a temporary folder. */
  copyAt(folder: string): WorkTree {
    const root = realPath(folder);
    return new WorkTree(root, true, (path) => path, root, this.gitFolder);
  }

  /** A path from the root, with forward slashes. */
  pathOf(path: string): string {
    return portablePath(this.root, path);
  }

  /** What git keeps for itself does not count. A CI job's checkout has its token there. */
  contains(path: string): boolean {
    const real = realPath(path);
    const isForGit = /(^|\/)\.git(\/|$)/i.test(this.pathOf(real));
    return isWithin(this.root, path) && isWithin(this.root, real) && !isForGit;
  }

  /** Ends a build that would read a path outside. @param by the file that names the path */
  confine(path: string, by: string): void {
    if (this.contains(path)) return;
    if (!this.isCertain) throw new NotBuilt("outside");
    const cause = `${path === by ? "this link leads" : `${relative(dirname(by), path)} is`} outside the repository, where no build may read`;
    throw new InputError(cause, { file: this.shown(by) });
  }

  /** Whether a git address has the owner and the name of one of this repository's remotes. */
  hasRemote(url: string): boolean {
    const nameOf = (each: string) =>
      each
        .toLowerCase()
        .replace(/(\.git)?\/*$/, "")
        .split(/[/:]/)
        .slice(-2)
        .join("/");
    const config = join(this.gitFolder, "config");
    const text = sortAt(config) === "file" ? readFileSync(config, "utf8") : "";
    return [...text.matchAll(/^\s*url = (\S+)/gm)].some(
      ([, each = ""]) => nameOf(each) === nameOf(url),
    );
  }
}
