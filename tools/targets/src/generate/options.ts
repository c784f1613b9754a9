import type { PackageList } from "@kindsmith/core/config/packages";
import type { LoadOptions } from "@kindsmith/core/sources/load";
import type { Target } from "../kit/target.js";

/**
 * What to generate, with the names that the settings have in a config. A loaded `Config` fits. A
 * target may also be given as an object.
 */
export interface GenerateOptions extends LoadOptions, PackageList<Target> {
  /** The config file that these options come from. The lock and a target's package are beside it. */
  file?: string;
  /** The address of the git repository that holds `out`, which each `package.json` then names. */
  repository?: string;
  /**
   * Defaults for `options` that reach only the package of `sources`, and no entry of `packages`.
   *
   * @internal
   */
  ownDefaults?: Record<string, string>;
  /** Only compare, and write nothing. */
  check?: boolean;
}
