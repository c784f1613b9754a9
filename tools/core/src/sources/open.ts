import { tagged } from "./arguments.js";
import { pinnedUrl } from "./lock/pinned-url.js";
import { combine, newestOf, type OpenContext, type OpenedSource, type Part } from "./opened.js";
import type { ReleasesSource, Source } from "./source.js";

/** Finds a source's releases. A remote source is asked for them only if it has no pins. */
export async function openSource(written: Source, context: OpenContext): Promise<OpenedSource> {
  const source = tagged(written);
  switch (source.form) {
    case "minor":
    case "files":
      return only(source.text);
    case "url":
      return only(await pinnedUrl(source.text, context));
    case "package":
      return only((await import("./package/open.js")).openPackage(source.text, context));
    case "cluster":
      return only(source);
    case "releases":
      return openReleases(source, context);
    case "git":
      return (await import("./git/open.js")).openGit(source, context);
    case "helm":
      return (await import("./helm/open.js")).openChart(source, context);
    case "revision":
      return (await import("./git/own.js")).openRevision(source.revision, source.built, context);
    case "catalog":
      return openSource((await import("./catalog/catalog.js")).gitSourceOf(source), context);
    case "kustomize": {
      const { buildKustomization } = await import("./kustomize/build.js");
      const label = source.kustomize;
      const read = async () => [
        { name: `${label} (built)`, bytes: await buildKustomization(label) },
      ];
      return only({ label, read });
    }
  }
}

function only(part: Part): OpenedSource {
  return { releases: [{ credits: [], parts: [part] }] };
}

export async function openSources(
  sources: readonly Source[],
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
