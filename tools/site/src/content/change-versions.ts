import type { Change } from "@kindsmith/release/diff/change";
import { changesBetween } from "./notes-between";
import type { Edition } from "./site";

/**
 * The names by which a change is known, the most exact first. A change across several versions may
 * be the sum of smaller ones, which have only its place in common with it.
 */
function keysOf(change: Change): string[][] {
  const { group, version, message, bump } = change;
  const places = [change, ...change.alsoAt];
  const keys = (parts: (type: string, path: string) => unknown[]) =>
    places.map(({ type, path }) => JSON.stringify([group, ...parts(type, path)]));
  return [
    keys((type, path) => ["said", version, type, path, message]),
    keys((type, path) => ["sort", version, type, path, change.change]),
    keys((type, path) => ["place", version, type, path, bump === "patch"]),
    keys((type, path) => ["any version", type, path, bump === "patch"]),
  ];
}

const keysByEdition = new WeakMap<Edition, Set<string>>();

function keysOfStep(previous: Edition, edition: Edition): Set<string> {
  const keys =
    keysByEdition.get(edition) ?? new Set(changesBetween(previous, edition).flatMap(keysOf).flat());
  keysByEdition.set(edition, keys);
  return keys;
}

/** Returns a function from a note's changes to the versions in which they came. */
export function versionsOfChanges(editions: Edition[], from: Edition, to: Edition) {
  const ends = [editions.indexOf(from), editions.indexOf(to)];
  const span = editions.slice(Math.min(...ends), Math.max(...ends) + 1);
  const steps = span.slice(1).map((edition, index) => ({
    version: edition.version,
    known: keysOfStep(span[index] as Edition, edition),
  }));
  const stepsOf = (change: Change) =>
    keysOf(change)
      .map((keys) => steps.filter(({ known }) => keys.some((key) => known.has(key))))
      .find((found) => found.length > 0) ?? [];
  return (changes: Change[]): string[] | undefined => {
    if (steps.length < 2) return undefined;
    const found = new Set(changes.flatMap(stepsOf));
    return steps.filter((step) => found.has(step)).map(({ version }) => version);
  };
}
