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

/** A string is an API argument: an embedded minor, a file, a folder or a URL. */
export type Source = string | ClusterSource | ReleasesSource;
