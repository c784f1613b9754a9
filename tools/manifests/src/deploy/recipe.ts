import type { ManifestFile } from "../files.js";
import type { BuildContext } from "../render/context.js";
import type { Kustomization } from "../repository/kustomization.js";
import type { Layout } from "../repository/layout.js";
import type { Variables } from "../values/variables.js";
import type { Inventory } from "./inventory.js";

/** What is at hand to work out and make a build. */
export interface DeployContext extends BuildContext {
  layout: Layout;
  inventory: Inventory;
  /** Those of the command line and the config. */
  given: Variables | undefined;
}

/** The output of a build. */
export interface Built extends ManifestFile {
  /** The folders of the local charts that Kustomize built in. */
  charts?: string[];
  /** The files that it read, which for a plugin are more than its kustomization names. */
  inputs?: string[];
  /** The folder of the local chart that Helm rendered, and what it printed. */
  render?: { chart: string; output: Uint8Array };
}

/** How one thing that is deployed comes about. */
export interface Recipe {
  /** The kustomization that it starts at, which need not exist as a file. */
  overlay?: Kustomization;
  /** The other files of the repository that it takes in. A chart's `Chart.yaml` stands for all of it. */
  files?: string[];
  /** A chart waits for the other builds, which may give its source and its values. */
  isChart?: boolean;
  /** Whether those files mean nothing without the program that deploys them. */
  isOpaque?: boolean;
  /** @throws {@link NotBuilt} or {@link InputError} */
  build(): Promise<Built[]>;
  /** Adds what is known only once the builds beside this one are made. */
  finish?(built: Built): void;
}
