import { compareText } from "../../model/collections.js";

/** The numbers of a tag's version, and what follows them apart from build metadata. */
const VERSIONS = [/v?(\d+(?:\.\d+)+)([^+]*)/, /v?(\d+)([^+]*)/];

function parse(tag: string) {
  const name = tag.slice(tag.lastIndexOf("/") + 1);
  const match = VERSIONS.map((pattern) => pattern.exec(name)).find(Boolean);
  return {
    numbers: match?.[1]?.split(".").map(Number) ?? [],
    preRelease: match?.[2] ?? "",
    text: name.slice(match?.index ?? 0),
  };
}

/** A tag without its prefix: `v1.2.0` for `knative-v1.2.0` and for `api/v1.2.0`. */
export function versionOf(tag: string): string {
  return parse(tag).text;
}

export function isPreRelease(tag: string): boolean {
  return parse(tag).preRelease !== "";
}

/** Orders tags by their versions, oldest first. A pre-release comes before its release. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [parse(a), parse(b)];
  for (let index = 0; index < Math.max(left.numbers.length, right.numbers.length); index++) {
    const difference = (left.numbers[index] ?? 0) - (right.numbers[index] ?? 0);
    if (difference !== 0) return difference;
  }
  if (!left.preRelease || !right.preRelease)
    return right.preRelease.length - left.preRelease.length;
  return left.preRelease.localeCompare(right.preRelease, "en", { numeric: true });
}

export function sortTags(tags: Iterable<string>): string[] {
  return [...tags].sort((a, b) => compareVersions(a, b) || compareText(a, b));
}

/**
 * The tags that match a pattern, oldest first. Pre-releases are left out, unless nothing else
 * matches.
 */
export function matchingTags(tags: Iterable<string>, pattern: string, since?: string): string[] {
  const matching = sortTags([...tags].filter((tag) => matches(tag, pattern))).filter(
    (tag) => !since || compareVersions(tag, since) >= 0,
  );
  const stable = matching.filter((tag) => !isPreRelease(tag));
  return stable.length > 0 ? stable : matching;
}

/** A `*` stands for any text but a slash, so that `v*` leaves out the tags of nested modules. */
function matches(tag: string, pattern: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${parts.join("[^/]*")}$`).test(tag);
}

/** Ends a message about a tag that is not there. */
export function newestTags(tags: Iterable<string>, like = ""): string {
  const all = sortTags(tags);
  const similar = matchingTags(all, `${like.replace(/[\d*].*/, "")}*`);
  const newest = (similar.length > 0 ? similar : all).slice(-5).join(", ");
  return newest ? `the newest tags are ${newest}` : "the repository has no tags";
}
