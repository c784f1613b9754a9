import type { ProjectSource, Source } from "../sources/source.js";
import type { AcceptedChange, Level } from "./policy.js";
import type { SiteSettings } from "./site.js";
import type { ValidateSettings } from "./validate.js";

/** A `kindsmith.config.json`, with its paths made absolute. */
export interface Config {
  /** The file that it was read from. */
  file: string;
  kubernetes?: string;
  /** The file's top-level `sources`, but for those in `projectSources`. */
  sources: Source[];
  /** The top-level sources that are objects with `git`, `helm`, `kustomize` or `catalog`. */
  projectSources?: ProjectSource[];
  packages?: PackageConfig[];
  /** Take only the CRDs of these groups, from every source. A `*` stands for any text. */
  groups?: string[];
  targets?: string[];
  name?: string;
  out?: string;
  standalone?: boolean;
  options?: Record<string, string>;
  /** The address of the git repository that holds the packages. */
  repository?: string;
  /** Breaking changes that call for a minor release only. */
  accept?: AcceptedChange[];
  /** By the name of a change, such as `enum-value-added`, the bump that it calls for. */
  levels?: Record<string, Level>;
  site?: SiteSettings;
  validate?: ValidateSettings;
}

/** What a package may set for itself. All but `groups` and `out` default to the config's. */
export interface PackageSettings {
  kubernetes?: string;
  /** Take only the CRDs of these groups. A `*` stands for any text. */
  groups?: string[];
  targets?: string[];
  /** The folder for its targets. By default, its name without the scope, in the config's `out`. */
  out?: string;
  standalone?: boolean;
  /** These are added to the config's. */
  options?: Record<string, string>;
}

/** An entry of `packages`: one API, which is versioned apart from the others. */
export interface PackageConfig extends PackageSettings {
  /** The npm name. With several targets, all but `models` add `-<target>` to it. */
  name: string;
  sources: (Source | ProjectSource)[];
}
