import { spawnSync } from "node:child_process";

/** What git knows of a package's releases. Outside a repository, that is nothing. */
export interface GitFacts {
  /** The day of each tag. */
  tags: Map<string, string>;
  /** The package's folder in the repository, with a slash at its end. */
  prefix: string;
  /** The day on which each heading of its changelog was committed. */
  headings: Map<string, string>;
  /** Whether git ignores its Python or Go code, which a checkout then lacks. */
  ignoresCode: boolean;
}

/** Where the targets write Python and Go. Many repositories ignore every `dist`. */
const CODE = ["dist/*.py", "*.go", ":!vendor"];

export function gitFactsOf(folder: string): GitFacts {
  const git = (...args: string[]) => {
    const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    const { status, stdout } = spawnSync("git", args, options);
    return status === 0 ? stdout : "";
  };
  const [isShallow, prefix = ""] = git(
    "rev-parse",
    "--is-shallow-repository",
    "--show-prefix",
  ).split("\n");
  const format = "--format=%(refname:strip=2) %(creatordate:short)";
  const tags = isShallow && git("for-each-ref", format, "refs/tags");
  // In a shallow clone, every old line seems to be of the first commit that it has.
  const blame =
    isShallow === "false" && git("blame", "--no-textconv", "--date=short", "HEAD", "CHANGELOG.md");
  const headings = (blame || "").matchAll(/(\d{4}-\d\d-\d\d) +\d+\) ## (.*)/g);
  return {
    tags: new Map(
      [...(tags || "").matchAll(/^(\S+) (\S+)$/gm)].map(([, tag = "", day = ""]) => [tag, day]),
    ),
    prefix,
    ignoresCode:
      git("ls-files", "--others", "--ignored", "--exclude-standard", "--", ...CODE) !== "",
    headings: new Map([...headings].map(([, day = "", heading = ""]) => [heading.trim(), day])),
  };
}
