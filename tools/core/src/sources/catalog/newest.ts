import { PinnedRepository } from "../git/pinned.js";
import { versionOf } from "../git/tags.js";
import type { OpenContext } from "../opened.js";
import { gitSourceOf } from "./catalog.js";

/** The version of a catalogue project's newest release, as its repository has it now. */
export async function newestVersion(catalog: string, context: OpenContext): Promise<string> {
  return versionOf(await new PinnedRepository(gitSourceOf({ catalog }), context).newestTag());
}
