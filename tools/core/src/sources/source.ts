/** CRDs read from a live cluster. */
export interface ClusterSource {
  cluster: { kubeconfig?: string; context?: string };
  /** The groups to take, in which a `*` stands for any text. All by default. */
  groups?: string[];
}

/** One project's API over several releases. Packages hold the last; the site shows them all. */
export interface ReleasesSource {
  /** Lower-case letters, digits and hyphens. */
  name: string;
  /** Oldest first. */
  releases: { version: string; sources: string[] }[];
}

/**
 * A string is an API argument: an embedded minor, a file, a folder, a URL, `git:REF:PATH`,
 * `helm:CHART`, `kustomize:FOLDER`, or a catalogue entry such as `cert-manager@v1.19.1`.
 */
export type Source = string | ClusterSource | ReleasesSource;

/** Files in a git repository: at one ref, at every tag that matches, or else at `HEAD`. */
export interface GitSource {
  /** A URL, or the path of a repository. */
  git: string;
  /** A tag, a branch or a commit. */
  ref?: string;
  /** A pattern in which `*` stands for any text. Packages hold the newest tag; the site, all. */
  tags?: string;
  /** With `tags`, the oldest version to take. */
  since?: string;
  /** Files, folders and globs. Each release gives those that it has. */
  paths: string[];
  /** By version, the paths that take the place of `paths` in the releases before that version. */
  pathsBefore?: Record<string, string[]>;
  /** Whether the paths are folders for `kustomize build`. */
  kustomize?: boolean;
  /** The values for a path that is a Helm chart. */
  values?: Record<string, unknown>;
  /** The project's name in credits and notes. The repository's by default. */
  name?: string;
  /** An SPDX identifier. By default, that of the repository's licence file. */
  license?: string;
}

/** What a Helm chart renders. */
export interface HelmSource {
  /** A folder, an archive, an archive's URL, an `oci://` address, or a repository's URL. */
  helm: string;
  /** The chart's name, when `helm` is a repository. */
  chart?: string;
  /** A version or a range, for a repository or a registry. The newest by default. */
  version?: string;
  values?: Record<string, unknown>;
  /** Files of values, which `values` overrides. */
  valuesFiles?: string[];
  /** Whether to speak to an OCI registry without TLS. */
  plainHttp?: boolean;
  /** The project's name in credits and notes. The chart's by default. */
  name?: string;
  /** An SPDX identifier. By default, the one in the chart's annotations. */
  license?: string;
}

/** What `kustomize build` makes of a folder. */
export interface KustomizeSource {
  kustomize: string;
}

/** A project that kindsmith's catalogue points to. */
export interface CatalogSource {
  catalog: string;
  /** One release. The newest by default. */
  version?: string;
  /** Every release whose tag matches, in place of `version`. */
  tags?: string;
}

/**
 * A source that is read through `git`, `helm` or `kustomize`. A later release may add other forms.
 *
 * @extensible
 */
export type ProjectSource = GitSource | HelmSource | KustomizeSource | CatalogSource;

export function isProjectSource(source: Source | ProjectSource): source is ProjectSource {
  return typeof source === "object" && !("cluster" in source) && !("releases" in source);
}

/** Whose work a package is generated from. */
export interface Credit {
  /** Such as `cert-manager`. */
  name: string;
  /** The upstream release, such as `v1.19.1`, or the start of a commit's hash. */
  version?: string;
  url?: string;
  /** An SPDX identifier, where it is known. */
  license?: string;
}
