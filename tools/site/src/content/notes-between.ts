import type { Api } from "@kindsmith/core/model/api";
import type { Change } from "@kindsmith/release/diff/change";
import { diffApis } from "@kindsmith/release/diff/diff-apis";
import { changeNotes, type Notes } from "@kindsmith/release/diff/notes";
import type { Edition } from "./site";

/** By the later API and then the earlier, which outlast their editions in a preview. */
const notes = new WeakMap<Api, WeakMap<Api, Notes>>();

/** What changed between two versions. Several pages ask, and it is worked out once. */
export function notesBetween({ api: from }: Edition, { api: to }: Edition): Notes {
  const known = notes.get(to) ?? new WeakMap<Api, Notes>();
  if (!known.has(from)) notes.set(to, known.set(from, changeNotes(diffApis(from, to))));
  return known.get(from) as Notes;
}

/** The changes that those notes tell of. */
export function changesBetween(from: Edition, to: Edition): Change[] {
  return notesBetween(from, to)
    .sections.flatMap(({ groups }) => groups)
    .flatMap(({ notes }) => notes)
    .flatMap(({ changes }) => changes);
}
