import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../input-error.js";
import { portablePath } from "../../paths.js";
import { MAX_BYTES, tooLarge } from "../io/limits.js";
import { inTemporaryFolder, runTool, ToolFailure, type ToolOptions } from "../run-tool.js";

/** A git hook sets these for its own repository. */
const HOOK_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)$/;

export interface TreeEntry {
  /** From the repository's root, with forward slashes. */
  path: string;
  id: string;
  size: number;
  isLink: boolean;
}

/** A repository on this disk. Nothing here changes its work tree, its index or its refs. */
export class Repository {
  constructor(
    readonly folder: string,
    /** What errors call it. */
    readonly label: string,
  ) {}

  /** The repository around a path, which need not exist now, and the path from its root. */
  static async around(path: string, label: string) {
    let folder = resolve(path);
    while (!existsSync(folder) || !statSync(folder).isDirectory()) folder = dirname(folder);
    const failure = "this is not in a git repository";
    const output = await new Repository(folder, label).git(
      ["rev-parse", "--show-toplevel"],
      failure,
    );
    const root = output.toString().replace(/\r?\n$/, "");
    const inside = portablePath(root, join(realpathSync(folder), relative(folder, resolve(path))));
    return { repository: new Repository(root, label), path: inside };
  }

  async git(args: string[], failure: string, options: Partial<ToolOptions> = {}): Promise<Buffer> {
    const inherited = Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.test(name));
    const prompt = process.stdin.isTTY ? {} : { GIT_TERMINAL_PROMPT: "0" };
    const env = { ...Object.fromEntries(inherited), ...prompt, ...options.env };
    const settings = { ...options, label: this.label, failure, cwd: this.folder, env };
    return (await runTool("git", args, settings)).stdout;
  }

  /** The commit that a ref or a revision such as `HEAD~2` names, if there is one. */
  async findCommit(ref: string): Promise<string | undefined> {
    const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
    try {
      return (await this.git(args, `cannot find ${ref}`)).toString().trim();
    } catch (error) {
      if (error instanceof ToolFailure) return undefined;
      throw error;
    }
  }

  async commitOf(ref: string): Promise<string> {
    const commit = await this.findCommit(ref);
    if (commit) return commit;
    const cause = (await this.findCommit(`origin/${ref}`))
      ? `the repository has no ${ref}, but it has origin/${ref}`
      : `the repository has no tag, branch or commit ${ref}; in a shallow clone, fetch it first`;
    throw new InputError(cause, { file: this.label });
  }

  async tags(): Promise<string[]> {
    const args = ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/tags"];
    return (await this.git(args, "cannot list the tags")).toString().split("\n").filter(Boolean);
  }

  /** Every file and link in a commit. */
  async tree(commit: string): Promise<TreeEntry[]> {
    const args = ["ls-tree", "-r", "-z", "--long", "--full-tree", commit];
    const lines = (await this.git(args, `cannot read ${commit}`)).toString().split("\0");
    return lines.flatMap((line) => {
      const [, mode, id = "", size, path = ""] =
        /^(\d+) blob (\w+) +(\w+)\t(.*)$/s.exec(line) ?? [];
      // Git itself refuses to check such a path out.
      if (!mode || path.split(/[/\\]/).includes("..")) return [];
      return [{ path, id, size: Number(size) || 0, isLink: mode === "120000" }];
    });
  }

  /** The entries' content, in their order. */
  async read(entries: TreeEntry[]): Promise<Buffer[]> {
    if (entries.length === 0) return [];
    if (entries.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) throw tooLarge(this.label);
    const input = entries.map(({ id }) => `${id}\n`).join("");
    const output = await this.git(["cat-file", "--batch"], "cannot read the files", { input });
    let end = -1;
    return entries.map(({ path }) => {
      const start = output.indexOf("\n", end + 1) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString("latin1", end + 1, start))?.[1];
      if (!size)
        throw new InputError(`the repository lacks the content of ${path}`, { file: this.label });
      end = start + Number(size);
      return output.subarray(start, end);
    });
  }

  /** Runs work on a temporary copy of all of a commit's files. */
  withCheckout<T>(commit: string, work: (folder: string) => Promise<T>): Promise<T> {
    return inTemporaryFolder(async (folder) => {
      const files = join(folder, "files");
      const failure = `cannot check out ${commit}`;
      const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
      const git = (...args: string[]) =>
        this.git(["-c", "core.sparseCheckout=false", ...args], failure, { env });
      await git("read-tree", commit);
      await git("checkout-index", "--all", `--prefix=${files}${sep}`);
      return work(files);
    });
  }
}
