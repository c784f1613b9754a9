import { InputError } from "../../input-error.js";
import { append } from "../../model/collections.js";
import { groupOf } from "../../model/query.js";
import type { RemoteGitSource } from "../git/pinned.js";
import { compareVersions, versionOf } from "../git/tags.js";
import type { CatalogSource } from "../source.js";
import projects from "./projects.json" with { type: "json" };

/** Where a project keeps its CRDs. The catalogue never holds the CRDs themselves. */
export interface CatalogEntry {
  git: string;
  /** The releases' tags: a prefix, and a `*` for the version's numbers. */
  tags: string;
  /** The oldest release that the paths are known to be right for. */
  since: string;
  paths: string[];
  pathsBefore?: Record<string, string[]>;
  license: string;
  /** Its API groups. `*.` starts a family of them, and `group/Kind` is its part of a shared one. */
  groups: string[];
}

export const CATALOG = new Map(Object.entries(projects as Record<string, CatalogEntry>));

/** Why a name cannot be used, if it is not in the catalogue. */
export function faultOfName(name: string): string | undefined {
  if (CATALOG.has(name)) return undefined;
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
  const start = letters(name).slice(0, 4);
  const similar = [...CATALOG.keys()].filter((each) => start && letters(each).includes(start));
  const advice = similar.length > 0 ? `did you mean ${similar.join(" or ")}? See` : "see";
  return `${name} is not in the catalogue; ${advice} kindsmith add --list`;
}

export interface UsedKind {
  apiVersion: string;
  kind: string;
  /** The manifests of this kind, whose fields tell a project from its forks. */
  objects?: unknown[];
}

/** The projects that define a kind, at any version. */
export function projectsWith({ apiVersion, kind }: UsedKind): string[] {
  const group = groupOf(apiVersion);
  const listing = (...spellings: string[]) =>
    [...CATALOG].flatMap(([name, { groups }]) =>
      spellings.some((each) => groups.includes(each)) ? name : [],
    );
  // One project may keep a few kinds in another's group, as Tetragon does in Cilium's.
  const byKind = listing(`${group}/${kind}`);
  return byKind.length > 0 ? byKind : listing(group, group.replace(/^[^.]*/, "*"));
}

/**
 * Few projects that together define the kinds, each with those that it is taken for. Of two that
 * define the same ones, the smaller is taken.
 */
export function projectsFor(kinds: UsedKind[]): Map<string, UsedKind[]> {
  const candidates = new Map<string, UsedKind[]>();
  for (const kind of kinds) for (const name of projectsWith(kind)) append(candidates, name, kind);
  const size = (name: string) => CATALOG.get(name)?.groups.length ?? 0;
  const [best] = [...candidates].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || size(a) - size(b),
  );
  return new Map(best && [best, ...projectsFor(kinds.filter((kind) => !best[1].includes(kind)))]);
}

/** The git source that a catalogue source stands for. */
export function gitSourceOf({ catalog: name, version, tags }: CatalogSource): RemoteGitSource {
  const entry = CATALOG.get(name);
  if (!entry) throw new InputError(faultOfName(name) as string);
  const { tags: pattern, since, groups: _, ...common } = entry;
  // A version may be given with or without the prefix and the v that the project's tags have.
  const asTag = (text: string) => pattern.replace("*", () => text.replace(/^[^\d*]*/, ""));
  if (!version) return { ...common, name, tags: asTag(tags ?? "*"), since, newest: !tags };
  if (!/\d/.test(version)) {
    throw new InputError(`${name}@${version} names no release; give a version such as ${since}`);
  }
  if (compareVersions(versionOf(version), since) < 0) {
    throw new InputError(
      `the catalogue knows where ${name} has its CRDs from ${since} on; for ${version}, use a git, helm or URL source`,
    );
  }
  return { ...common, name, ref: asTag(version) };
}
