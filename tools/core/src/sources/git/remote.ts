import { join } from "node:path";
import { requestTimeout } from "../io/limits.js";
import { inTemporaryFolder, ToolFailure } from "../run-tool.js";
import { Repository } from "./repository.js";

/** The commits that a remote's names point to. */
export interface Refs {
  tags: Map<string, string>;
  /** With `HEAD`. */
  branches: Map<string, string>;
}

/** A repository elsewhere, and an empty one here that receives what is fetched from it. */
export class Remote {
  private constructor(
    private readonly url: string,
    readonly copy: Repository,
  ) {}

  /** The copy lasts only as long as the work, so runs at the same time share nothing. */
  static with<T>(url: string, label: string, work: (remote: Remote, refs: Refs) => Promise<T>) {
    return inTemporaryFolder(async (folder) => {
      const withCopy = async (hash: string) => {
        const copy = new Repository(join(folder, hash), label);
        const failure = "cannot make a temporary repository";
        const env = { GIT_DEFAULT_HASH: hash };
        await new Repository(folder, label).git(["init", "--quiet", "--template=", hash], failure, {
          env,
        });
        return new Remote(url, copy);
      };
      const remote = await withCopy("sha1");
      const refs = await remote.refs();
      // Git fetches only into a repository that has the same sort of hash.
      const [commit] = [...refs.branches.values(), ...refs.tags.values()];
      return work(commit?.length === 64 ? await withCopy("sha256") : remote, refs);
    });
  }

  private async refs(): Promise<Refs> {
    const args = ["ls-remote", "--", this.url, "HEAD", "refs/heads/*", "refs/tags/*"];
    const output = await this.copy.git(args, "cannot reach the repository", {
      seconds: 2 * requestTimeout(),
    });
    const refs: Refs = { tags: new Map(), branches: new Map() };
    for (const line of output.toString().split("\n")) {
      // An annotated tag is listed twice, and the second line has its commit.
      const [commit = "", ref = ""] = line.replace(/\^\{\}$/, "").split("\t");
      if (ref.startsWith("refs/tags/")) refs.tags.set(ref.slice("refs/tags/".length), commit);
      else if (/^(HEAD$|refs\/heads\/)/.test(ref)) {
        refs.branches.set(ref.replace("refs/heads/", ""), commit);
      }
    }
    return refs;
  }

  /** Fetches tags, without their history where the server allows that. */
  async fetchTags(tags: string[]): Promise<void> {
    if (tags.length === 0) return;
    const refs = tags.map((tag) => `refs/tags/${tag}`);
    await this.fetchShallow(refs, refs);
  }

  /** Fetches a commit by its hash or the start of it. Returns the whole hash, if it is there. */
  async fetchCommit(hash: string): Promise<string | undefined> {
    await this.fetchShallow(
      [hash],
      ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"],
    );
    return this.copy.findCommit(hash);
  }

  private async fetchShallow(wanted: string[], otherwise: string[]): Promise<void> {
    try {
      await this.fetch(wanted, "--depth=1");
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      await this.fetch(otherwise);
    }
  }

  private async fetch(refs: string[], ...options: string[]): Promise<void> {
    const settings = [
      "http.lowSpeedLimit=1",
      `http.lowSpeedTime=${Math.ceil(requestTimeout())}`,
      // One pack is far quicker to write than thousands of files.
      "fetch.unpackLimit=1",
      "gc.auto=0",
      "maintenance.auto=false",
    ].flatMap((setting) => ["-c", setting]);
    const args = [
      "fetch",
      "--quiet",
      "--no-tags",
      "--no-recurse-submodules",
      "--stdin",
      ...options,
    ];
    const input = refs.map((ref) => `${ref}\n`).join("");
    await this.copy.git([...settings, ...args, "--", this.url], "cannot fetch the files", {
      input,
    });
  }
}
