import type { Lock } from "@kindsmith/core/sources/lock/lock";
import type { ConfigCrdOptions } from "../config-crds.js";
import type { Coverage } from "../coverage.js";
import type { Target } from "../targets.js";
import type { Variables } from "../values/variables.js";

export interface PlanOptions extends ConfigCrdOptions {
  /** Says whether a file that was found in a folder is to be left out. */
  isExcluded?: (file: string) => boolean;
  /** A Flux or Argo CD object of these kinds is not followed. */
  skipKinds?: string[];
  /** The values that the user gives for Flux's variables. */
  variables?: Variables;
  /** Build charts and overlays for these targets, and follow Flux's and Argo CD's objects. */
  build?: { targets: Target[]; mayFetch: boolean };
  /** Takes the place of the config's lock, and the caller saves it. Then a failure to fetch is thrown. */
  lock?: Lock;
  /** Hears what was built and what was not. */
  coverage?: Coverage;
}
