import type { PackageConfig } from "@kindsmith/core/config/config";
import type { LoadOptions } from "@kindsmith/core/sources/load";
import type { ProjectSource, Source } from "@kindsmith/core/sources/source";
import type { Target } from "../kit/target.js";

/** What to generate. A loaded `Config` that has an `out` fits. */
export interface GenerateOptions extends LoadOptions {
  /** Each embedded minor gets a subpath of its own; all else is one API at the package's root. */
  sources: readonly Source[];
  /** More sources of the same package. */
  projectSources?: readonly ProjectSource[];
  /** Packages with sources of their own. `sources` may then be empty. */
  packages?: readonly PackageConfig[];
  /** The folder that gets one package per target, each in a folder named after the target. */
  out: string;
  /**
   * Each is a built-in target's name, the path or package of a module that exports a target, or a
   * target itself. Only `models` by default.
   */
  targets?: readonly (string | Target)[];
  /** The config file that these options come from. The lock and a target's package are beside it. */
  file?: string;
  /** The npm name. With several targets, all but `models` add `-<target>` to it. */
  name?: string;
  /** Whether the packages carry the runtime and `ObjectMeta`, and need none of ours. */
  standalone?: boolean;
  /** Settings of single targets. */
  options?: Record<string, string>;
  /** The address of the git repository that holds `out`, which each `package.json` then names. */
  repository?: string;
  /** Only compare, and write nothing. */
  check?: boolean;
}

/** What to find projects in. Any loaded `Config` fits. */
export type ProjectOptions = Partial<GenerateOptions>;
