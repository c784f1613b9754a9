import { InputError } from "@kindsmith/core/input-error";
import { runTool } from "@kindsmith/core/sources/run-tool";

/** What git knows of the current folder: nothing, if it is no repository or git is missing. */
export async function readCheckout(): Promise<{ repository?: string; branch?: string }> {
  const origin = await askGit("config", "--get", "remote.origin.url");
  const remoteHead = await askGit("symbolic-ref", "--short", "refs/remotes/origin/HEAD");
  return {
    repository: origin && webAddressOf(origin),
    branch: remoteHead?.replace(/^origin\//, "") ?? (await askGit("branch", "--show-current")),
  };
}

/** Whether git ignores a path, or nothing if this is no repository. The path need not exist. */
export async function isIgnored(path: string): Promise<boolean | undefined> {
  if (!(await askGit("rev-parse", "--git-dir"))) return undefined;
  return !!(await askGit("check-ignore", "--", path));
}

/** A remote's address as it can be published, without credentials. A local path has none. */
function webAddressOf(remote: string): string | undefined {
  const address = remote.replace(/^[\w.-]+@([^/:]+):\/?/, "ssh://$1/");
  if (!/^(https?|ssh):\/\//.test(address) || !URL.canParse(address)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(address);
  return protocol === "ssh:" ? `https://${hostname}${pathname}` : `${protocol}//${host}${pathname}`;
}

async function askGit(...args: string[]): Promise<string | undefined> {
  try {
    const { stdout } = await runTool("git", args, { label: ".", failure: "cannot ask git" });
    return stdout.toString().trim() || undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
