import type { Change } from "@kindsmith/release/diff/change";
import { diffApis } from "@kindsmith/release/diff/diff-apis";
import { changeNotes, type Notes } from "@kindsmith/release/diff/notes";
import { type Edition, perEdition } from "./site";

const notesByOrigin = perEdition(() => new Map<Edition, Notes>());

/** What changed between two versions. Several pages ask, and it is worked out once. */
export function notesBetween(from: Edition, to: Edition): Notes {
  const known = notesByOrigin(to);
  if (!known.has(from)) known.set(from, changeNotes(diffApis(from.api, to.api)));
  return known.get(from) as Notes;
}

/** The changes that those notes tell of. */
export function changesBetween(from: Edition, to: Edition): Change[] {
  return notesBetween(from, to)
    .sections.flatMap(({ groups }) => groups)
    .flatMap(({ notes }) => notes)
    .flatMap(({ changes }) => changes);
}
