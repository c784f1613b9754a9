import { isAbsolute, posix } from "node:path";
import { InputError } from "../../input-error.js";
import { compact } from "../../model/compact.js";
import type { OpenContext, OpenedSource, SourceRelease } from "../opened.js";
import type { GitSource } from "../source.js";
import { asPart, contentAt, pathsOf } from "./content.js";
import { checkPaths, noMatchingTag, releaseNames } from "./releases.js";
import { Repository } from "./repository.js";
import { selectFiles } from "./select.js";
import { matchingTags } from "./tags.js";

/**
 * Opens a source in the repository that holds the config. It gets no pins, as a commit cannot hold
 * its own hash.
 *
 * @param folder where in the repository the source's paths start
 */
export async function openOwnRepository(
  source: GitSource,
  repository: Repository,
  folder: string,
  context: OpenContext,
): Promise<OpenedSource> {
  const within = (paths: string[]) =>
    paths.map((path) =>
      path.replace(/^(!?)(.*)/s, (_, not, rest) => not + posix.join(folder, rest)),
    );
  const before = Object.entries(source.pathsBefore ?? {}).map(([tag, paths]) => [
    tag,
    within(paths),
  ]);
  const rooted = {
    ...source,
    paths: within(source.paths),
    pathsBefore: Object.fromEntries(before),
  };
  const { name, license } = source;
  const release = (ref: string, commit: string, version?: string): SourceRelease => {
    const tag = version && ref;
    const prefix = `git:${ref}:`;
    const load = async () => {
      const content = await contentAt(repository, commit, rooted, tag);
      checkPaths(content, `git:${ref}`, source.tags ? {} : context);
      return content.files;
    };
    const parts = [asPart({ prefix, paths: pathsOf(rooted, tag) }, rooted, context, load)];
    return { version, credits: name ? [compact({ name, version, license })] : [], parts };
  };

  const all = await repository.tags();
  if (!source.tags) {
    const { ref = "HEAD" } = source;
    const version = all.includes(ref) ? releaseNames([ref])[0] : undefined;
    return { name, releases: [release(ref, await repository.commitOf(ref), version)] };
  }
  const tags = matchingTags(all, source.tags, source.since);
  if (tags.length === 0) {
    throw noMatchingTag(
      source,
      all,
      repository.label,
      "; in a shallow clone, fetch the tags first",
    );
  }
  const versions = releaseNames(tags);
  const releases: SourceRelease[] = [];
  for (const [index, tag] of tags.entries()) {
    const commit = await repository.commitOf(`refs/tags/${tag}`);
    if (tag === tags.at(-1) || (await hasFiles(repository, commit, pathsOf(rooted, tag)))) {
      releases.push(release(tag, commit, versions[index]));
    }
  }
  return { name, releases };
}

async function hasFiles(repository: Repository, commit: string, paths: string[]) {
  return (await selectFiles(repository, await repository.tree(commit), paths)).files.length > 0;
}

/**
 * Finds what `git:REF:PATH` names. The path starts at the current folder, or else, if the commit
 * has nothing there, at the repository's root as in `git show`.
 */
export async function locateRevision(argument: string) {
  const [, ref, given] = /^git:([^:]+):(.*)$/s.exec(argument) ?? [];
  if (ref === undefined || given === undefined) {
    throw new InputError("expected git:REF:PATH, such as git:main:config/crd", { file: argument });
  }
  const { repository, path } = await Repository.around(given, argument);
  const commit = await repository.commitOf(ref);
  const fromRoot =
    !isAbsolute(given) &&
    !given.startsWith(".") &&
    given !== path &&
    !(await hasFiles(repository, commit, [path])) &&
    (await hasFiles(repository, commit, [given]));
  return { repository, ref, commit, path: fromRoot ? given : path };
}

export async function openRevision(argument: string, kustomize: boolean, context: OpenContext) {
  const { repository, ref, path } = await locateRevision(argument);
  const source = { git: repository.folder, ref, paths: [path], kustomize };
  return openOwnRepository(source, repository, "", context);
}
