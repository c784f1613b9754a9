import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isGitAddress } from "../arguments.js";
import type { OpenContext, OpenedSource } from "../opened.js";
import type { GitSource } from "../source.js";
import { openOwnRepository } from "./own.js";
import { PinnedRepository } from "./pinned.js";
import { Repository } from "./repository.js";

export async function openGit(source: GitSource, context: OpenContext): Promise<OpenedSource> {
  if (isGitAddress(source.git)) return new PinnedRepository(source, context).open();
  const git = resolve(source.git);
  const toConfig = relative(git, dirname(context.lock.file ?? "."));
  if (isAbsolute(toConfig) || toConfig.split(sep)[0] === "..") {
    return new PinnedRepository({ ...source, git }, context).open();
  }
  const { repository, path } = await Repository.around(git, git);
  return openOwnRepository(source, repository, path, context);
}
