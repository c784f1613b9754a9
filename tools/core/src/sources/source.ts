import type { Read } from "../config/fields.js";
import type * as forms from "../config/sources.js";

/** Files in a git repository: at one ref, at every tag that matches, or else at `HEAD`. */
export interface GitSource extends Read<typeof forms.git> {}

/** What a Helm chart renders. */
export interface HelmSource extends Read<typeof forms.helm> {}

/** What `kustomize build` makes of a folder. */
export interface KustomizeSource extends Read<typeof forms.kustomize> {}

/** A project that kindsmith's catalogue points to. */
export interface CatalogSource extends Read<typeof forms.catalog> {}

/** CRDs read from a live cluster. */
export interface ClusterSource extends Read<typeof forms.cluster> {}

/** One project's API over several releases, oldest first. */
export interface ReleasesSource extends Read<typeof forms.releases> {}

/**
 * A source as it is written. A string is an API argument: an embedded minor, a file, a folder, a
 * URL, `git:REF:PATH`, `helm:CHART`, `kustomize:FOLDER`, `npm:NAME@VERSION`, or a catalogue entry
 * such as `cert-manager@v1.19.1`. A later release may add other forms.
 *
 * @extensible
 */
export type Source =
  | string
  | GitSource
  | HelmSource
  | KustomizeSource
  | CatalogSource
  | ClusterSource
  | ReleasesSource;

/** A source that says which form it has, however it was written. */
export type TaggedSource =
  | { form: "minor" | "files" | "url" | "package"; text: string }
  | { form: "revision"; revision: string; built: boolean }
  | ({ form: "git" } & GitSource)
  | ({ form: "helm" } & HelmSource)
  | ({ form: "kustomize" } & KustomizeSource)
  | ({ form: "catalog" } & CatalogSource)
  | ({ form: "cluster" } & ClusterSource)
  | ({ form: "releases" } & ReleasesSource);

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
