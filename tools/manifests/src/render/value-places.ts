// Helm does not say which value went where. One that the user wrote is taken for the source of a
// rendered value if it is equal and has the same key, or if the template's line names it.
import { isDeepStrictEqual } from "node:util";
import type { Key } from "@kindsmith/core/sources/io/node";
import type { FilePosition, ManifestFile, SourceMap } from "../files.js";
import { follow, memberAt } from "./follow.js";

/** Values for a chart, and where they are written. */
export interface Values {
  value: unknown;
  placeOf: SourceMap;
}

type SourceMaps = NonNullable<ManifestFile["sourceMapOf"]>;

/** @param home is where a finding goes if neither a value nor a template can be named */
export function pointingToValues(
  templates: SourceMaps,
  layers: Values[],
  home: FilePosition,
): SourceMaps {
  return (object) => {
    const inTemplate = templates(object);
    const built = object.node.value;
    return (steps) => {
      const fallback = inTemplate?.(steps) ?? home;
      const { path, value } = follow(built, built, steps);
      let best = { score: 0, place: fallback };
      for (const layer of path.length > 0 ? layers : []) {
        for (const written of pathsIn(layer.value, [])) {
          const score = likeness(
            written,
            memberAt(layer.value, written),
            path,
            value,
            fallback.text,
          );
          if (score > 0 && score >= best.score) best = { score, place: layer.placeOf(written) };
        }
      }
      return best.place;
    };
  };
}

function* pathsIn(value: unknown, path: Key[]): Iterable<Key[]> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    yield [...path, key];
    yield* pathsIn(member, [...path, key]);
  }
}

function likeness(
  written: Key[],
  given: unknown,
  path: Key[],
  rendered: unknown,
  line = "",
): number {
  const isScalar = typeof given !== "object" && typeof rendered !== "object";
  const isEqual = isScalar
    ? String(given) === String(rendered)
    : isDeepStrictEqual(given, rendered);
  const isNamed = line
    .split(/[^\w.]+/)
    .some((word) => word.endsWith(`.Values.${written.join(".")}`));
  if (isNamed && (isEqual || (isScalar && String(rendered).includes(String(given)))))
    return path.length + 1;
  if (!isEqual) return 0;
  const [ours, theirs] = [written, path].map((each) =>
    each.filter((key) => typeof key === "string").reverse(),
  ) as [Key[], Key[]];
  const shared = ours.findIndex((key, index) => key !== theirs[index]);
  // The key is often another, as with `replicaCount`, but a text of some length speaks for itself.
  return (
    (shared < 0 ? ours.length : shared) || (typeof given === "string" && given.length > 3 ? 0.5 : 0)
  );
}
