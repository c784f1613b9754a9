import { withoutScope } from "@kindsmith/core/config/package-names";
import type { Api, CrdManifest } from "@kindsmith/core/model/api";
import { compareMinors } from "@kindsmith/core/model/versions";
import { compareVersions } from "@kindsmith/core/sources/git/tags";
import { isEmbeddedSource, readParts, readPartsWithCrds } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import {
  combine,
  newestOf,
  type OpenedSource,
  type SourceRelease,
} from "@kindsmith/core/sources/opened";
import type { Credit } from "@kindsmith/core/sources/source";
import { type ExampleWriter, exampleWriter } from "../examples.js";
import { type GenerateResult, writePlanned } from "./generate.js";
import type { GenerateOptions } from "./options.js";
import { openRequest, planRelease } from "./plan.js";
import { repositoryField } from "./repository-field.js";
import { type PackageRequest, requestOf, requestsOf } from "./requests.js";
import { placeOfGroup } from "./split.js";

/** One API over its releases. */
export interface Project {
  /** A package's name without its scope, a source's name, or `kubernetes` for embedded minors. */
  name: string;
  /** Whether its releases are embedded minors. */
  embedded: boolean;
  /** The npm name of the package that holds its newest release. */
  packageName: string;
  standalone: boolean;
  /** That package's options, with those that kindsmith gives it. */
  options: Record<string, string>;
  /** That package's targets. They have folders if `out` is given. */
  targets: {
    target: string;
    name: string;
    folder?: string;
    /** If it is split by group, the package that holds a group's kinds. */
    ofGroup?(group: string): { name: string; folder?: string };
  }[];
  /** Those of the newest release. */
  credits: Credit[];
  /** Oldest first, and never empty. */
  releases: ProjectRelease[];
  /** Loads what writes a manifest in a target's types, if the target has that. */
  exampleWriter(target: string): Promise<ExampleWriter | undefined>;
}

export interface ProjectRelease {
  /** Plain files, a branch and a cluster have none. */
  version?: string;
  credits: Credit[];
  load(): Promise<Api>;
  /** As `load`, with the whole CRDs if the sources hold them. */
  loadWithCrds(): Promise<{ api: Api; crds?: CrdManifest[] }>;
  /** Writes this release's packages to `<out>/<target>/`. The defaults are the project's. */
  generate(
    options: Pick<GenerateOptions, "out" | "targets" | "name" | "standalone" | "check">,
  ): Promise<GenerateResult>;
}

/**
 * The projects of a config, or of API arguments given as `sources`. Each entry of `packages` is one
 * project. Of the top-level sources, the embedded minors are one, each source that has a name is
 * one, and all others together are one. The lock is followed, but never written.
 *
 * @throws {@link InputError} when a remote source that has no pins cannot be read
 */
export async function loadProjects(options: GenerateOptions): Promise<Project[]> {
  const lock = new Lock(options.file);
  const projects: Project[] = [];
  for (const request of await requestsOf(options)) {
    const opened = await openRequest(request, lock);
    const minors = opened.flatMap(minorOf).sort(compareMinors);
    const others = opened.filter((source) => minorOf(source).length === 0);
    const add = (name: string, releases: SourceRelease[], embedded = false) =>
      projects.push(projectOf(name, embedded, releases, request, options));
    if (minors.length > 0) {
      add(
        "kubernetes",
        minors.map((version) => ({ version, credits: [], parts: [version] })),
        true,
      );
    }
    for (const [name, sources] of byProject(others, request)) add(name, releasesOf(sources));
  }
  return projects;
}

function minorOf(source: OpenedSource): string[] {
  return source.name ? [] : newestOf(source).parts.filter(isEmbeddedSource);
}

function byProject(sources: OpenedSource[], request: PackageRequest) {
  const groups = new Map<string, OpenedSource[]>();
  for (const source of sources) {
    const name = (request.entry === undefined && source.name) || withoutScope(request.name);
    groups.set(name, [...(groups.get(name) ?? []), source]);
  }
  return groups;
}

/** The source with the most releases gives the versions, and the others stay at their newest. */
function releasesOf(sources: OpenedSource[]): SourceRelease[] {
  const newest = sources.map(newestOf);
  const versions = new Set(newest.map(({ version }) => version));
  const isOneProject = sources.every(
    ({ name, releases }) => name === sources[0]?.name && releases.length === 1,
  );
  if (isOneProject && !versions.has(undefined) && versions.size === sources.length) {
    // Such as cert-manager@v1.18.0 beside cert-manager@v1.19.1.
    return newest.sort((a, b) => compareVersions(a.version ?? "", b.version ?? ""));
  }
  const weight = (source: OpenedSource) => (newestOf(source).version ? source.releases.length : 0);
  const lead = sources.reduce((best, each) => (weight(each) > weight(best) ? each : best));
  return lead.releases.map((release) =>
    combine(
      sources.map((source) => (source === lead ? release : newestOf(source))),
      release.version,
    ),
  );
}

function projectOf(
  name: string,
  embedded: boolean,
  releases: SourceRelease[],
  request: PackageRequest,
  options: GenerateOptions,
): Project {
  // The top-level groups choose among all the sources together, so one project may have none.
  const groups =
    embedded || (request.entry === undefined && request.sources.length > 1)
      ? undefined
      : request.groups;
  const releaseOf = (release: SourceRelease): ProjectRelease => ({
    version: release.version,
    credits: release.credits,
    load: () => readParts(release.parts, { ...request, groups }),
    loadWithCrds: () => readPartsWithCrds(release.parts, { ...request, groups }),
    async generate({ out, targets, name = request.name, standalone = request.standalone, check }) {
      const own = { groups, out, name, standalone, targets: targets ?? request.targetNames };
      const changed = await requestOf(
        { ...request, ...own, entry: undefined, split: undefined },
        options,
      );
      const planned = await planRelease(changed, release);
      return writePlanned(planned, { ...request, check });
    },
  });
  return {
    name,
    embedded,
    packageName: request.name,
    standalone: request.standalone,
    options: request.options,
    targets: request.targets.map(({ target, ...rest }) => ({
      target: target.name,
      ...rest,
      ...(request.split && {
        ofGroup: (group: string) => {
          const { name, folder } = placeOfGroup(request, target.name, group);
          return { name, folder: rest.folder && folder };
        },
      }),
    })),
    credits: releases.at(-1)?.credits ?? [],
    releases: releases.map(releaseOf),
    exampleWriter(wanted) {
      const own = request.targets.find(({ target }) => target.name === wanted);
      const repository = own?.folder ? repositoryField(options, own.folder) : undefined;
      return exampleWriter(own?.target ?? wanted, request.options, repository);
    },
  };
}
