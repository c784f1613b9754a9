import { InputError } from "../../input-error.js";
import type { Observer } from "../observer.js";
import type { GitSource } from "../source.js";
import type { Content } from "./content.js";
import { newestTags, versionOf } from "./tags.js";

/** What each tag's release is called: its version, unless two tags have the same one. */
export function releaseNames(tags: string[]): string[] {
  const versions = tags.map(versionOf);
  return new Set(versions).size === tags.length ? versions : tags;
}

export function noMatchingTag(source: GitSource, tags: Iterable<string>, file: string, hint = "") {
  const since = source.since ? ` from ${source.since} on` : "";
  const cause = `no tag${since} matches ${source.tags}; ${newestTags(tags, source.tags)}${hint}`;
  return new InputError(cause, { file });
}

/** Fails if a release has none of the paths, and warns of each one that it lacks otherwise. */
export function checkPaths({ files, missing }: Content, file: string, observer: Observer): void {
  if (files.length === 0) {
    const where = missing.length > 0 ? `at ${missing.join(" or ")}` : "that is not excluded";
    throw new InputError(`there is no YAML or JSON file ${where}`, { file });
  }
  for (const path of missing)
    observer.onWarning?.(`${file}: there is no YAML or JSON file at ${path}`);
}
