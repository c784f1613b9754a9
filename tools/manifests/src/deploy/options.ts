import type { Config } from "@kindsmith/core/config/config";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { Coverage } from "../coverage.js";
import type { Target } from "../targets.js";
import type { Variables } from "../values/variables.js";

export interface PlanOptions extends Observer {
  /** Says whether a file that was found in a folder is to be left out. */
  isExcluded?: (file: string) => boolean;
  /** A Flux or Argo CD object of these kinds is not followed. */
  skipKinds?: string[];
  /** The values that the user gives for Flux's variables. */
  variables?: Variables;
  config?: Config;
  /** Build charts and overlays for these targets, and follow Flux's and Argo CD's objects. */
  build?: { targets: Target[]; mayFetch: boolean };
  /** Hears what was built and what was not. */
  coverage?: Coverage;
}
