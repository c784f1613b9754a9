import type { WorkTree } from "../repository/work-tree.js";
import type { Builder } from "./builder.js";
import type { Capabilities } from "./capabilities.js";
import type { Fetcher } from "./fetcher.js";

/** What every build needs. */
export interface BuildContext {
  /** Where its files are. */
  tree: WorkTree;
  builder: Builder;
  fetcher: Fetcher;
  /** What charts are told of the cluster. */
  capabilities(): Promise<Capabilities>;
}
