import { PinnedRepository } from "../git/pinned.js";
import { versionOf } from "../git/tags.js";
import type { OpenContext } from "../opened.js";
import { gitSourceOf } from "./catalog.js";

/** The versions of a catalogue project's releases, oldest first, as its repository has them now. */
export async function versionsOf(catalog: string, context: OpenContext): Promise<string[]> {
  const repository = new PinnedRepository(gitSourceOf({ catalog, tags: "*" }), context);
  return (await repository.tags()).map(versionOf);
}

export async function newestVersion(catalog: string, context: OpenContext): Promise<string> {
  return (await versionsOf(catalog, context)).at(-1) as string;
}
