import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Destination } from "./destination.js";
import { ask, must } from "./program.js";

/** Go fetches a module from its repository, at a tag that is its folder and its version. */
export const toGoTag: Destination = async ({ workspace: { name, version, folder } }) => {
  const git = (...args: string[]) => must(`git could not tag ${name}`, "git", args, folder);
  const prefix = await git("rev-parse", "--show-prefix");
  const tag = `${prefix}v${version}`;
  const ref = `refs/tags/${tag}`;
  const hasOrigin = (await git("remote")).split("\n").includes("origin");
  const { ok: isLocal } = await ask("git", ["rev-parse", "--verify", "--quiet", ref], folder);
  if (hasOrigin ? await git("ls-remote", "origin", ref) : isLocal) {
    return { skipped: `${hasOrigin ? "origin" : "The repository"} has the tag ${tag} already.` };
  }

  const file = join(folder, "go.mod");
  const path = /^module\s+"?([^\s"]+)/m.exec(readFileSync(file, "utf8"))?.[1] ?? "";
  if (!`${path.replace(/\/v\d+$/, "")}/`.endsWith(`/${prefix}`)) {
    // Its owner may serve it from another repository, so this does not hold the other packages up.
    const advice = 'set "repository" in the config, leave go-module out, and generate again';
    const skipped = `${name} ${version} is not tagged, as go get would not find ${path} in the folder ${prefix}; ${advice}.`;
    return { skipped, withheld: true };
  }
  const place = { file: folder };
  if (await git("status", "--porcelain", "--ignored", "--untracked-files", "--", ".")) {
    throw new InputError(`a tag holds only what is committed, so commit all of ${name}`, place);
  }
  if (isLocal && (await git("diff", "--name-only", ref, "HEAD", "--", "."))) {
    throw new InputError(`the tag ${tag} has other files than this release; delete it`, place);
  }
  return {
    what: `the tag ${tag}`,
    async send() {
      if (!isLocal) await git("update-ref", ref, "HEAD");
      if (!hasOrigin) return `Made the tag ${tag}. There is no remote named origin, so push it.`;
      await must(`git could not push the tag ${tag}`, "git", ["push", "origin", ref], folder, true);
      return undefined;
    },
  };
};
