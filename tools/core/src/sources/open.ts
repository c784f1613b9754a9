import { parseArgument } from "./arguments.js";
import { isUrl } from "./io/address.js";
import { pinnedUrl } from "./lock/pinned-url.js";
import { combine, newestOf, type OpenContext, type OpenedSource, type Part } from "./opened.js";
import type { ProjectSource, ReleasesSource, Source } from "./source.js";

/** Finds a source's releases. A remote source is asked for them only if it has no pins. */
export async function openSource(
  source: Source | ProjectSource,
  context: OpenContext,
): Promise<OpenedSource> {
  const parsed = typeof source === "string" ? (parseArgument(source) ?? source) : source;
  if (typeof parsed === "string") {
    return only(isUrl(parsed) ? await pinnedUrl(parsed, context) : parsed);
  }
  if ("cluster" in parsed) return only(parsed);
  if ("releases" in parsed) return openReleases(parsed, context);
  if ("git" in parsed) return (await import("./git/open.js")).openGit(parsed, context);
  if ("helm" in parsed) return (await import("./helm/open.js")).openChart(parsed, context);
  if ("revision" in parsed) {
    return (await import("./git/own.js")).openRevision(parsed.revision, parsed.built, context);
  }
  if ("catalog" in parsed) {
    const { gitSourceOf } = await import("./catalog/catalog.js");
    return openSource(gitSourceOf(parsed), context);
  }
  const { buildKustomization } = await import("./kustomize/build.js");
  const label = parsed.kustomize;
  const read = async () => [{ name: `${label} (built)`, bytes: await buildKustomization(label) }];
  return only({ label, read });
}

function only(part: Part): OpenedSource {
  return { releases: [{ credits: [], parts: [part] }] };
}

export async function openSources(
  sources: readonly (Source | ProjectSource)[],
  context: OpenContext,
): Promise<OpenedSource[]> {
  const opened: OpenedSource[] = [];
  for (const source of new Set(sources)) opened.push(await openSource(source, context));
  return opened;
}

async function openReleases(source: ReleasesSource, context: OpenContext): Promise<OpenedSource> {
  const releases = [];
  for (const { version, sources } of source.releases) {
    releases.push(combine((await openSources(sources, context)).map(newestOf), version));
  }
  return { name: source.name, releases: releases.length > 0 ? releases : [combine([])] };
}
