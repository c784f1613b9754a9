import type { Repository, Workspace } from "../versioning/repository.js";

/** A package's version that is to be published, and a copy of the files that it may send. */
export interface Release {
  repository: Repository;
  workspace: Workspace;
  /** A temporary folder for this package alone. */
  copy: string;
}

/** What a destination would do with a release. Making a plan changes nothing there. */
export type Plan =
  /** Nothing, for this reason. A `withheld` version is in no registry, and so gets no tag. */
  | { skipped: string; withheld?: boolean }
  | {
      /** What is missing there, as in `Would publish ${what}`. */
      what: string;
      /** Gives what to say instead, if the outcome is other than `Published ${what}`. */
      send(): Promise<string | undefined>;
    };

export type Destination = (release: Release) => Promise<Plan>;
