import type { Lock } from "./lock/lock.js";
import type { Observer } from "./observer.js";
import type { ClusterSource, Credit } from "./source.js";

export interface SourceFile {
  /** What messages call the file. */
  name: string;
  bytes: Uint8Array;
}

/** Files that are not on the user's disk as such: they come from git, a renderer or the cache. */
export interface FetchedFiles {
  label: string;
  /** What to try when the files hold no API. */
  hint?: string;
  read(): Promise<SourceFile[]>;
}

/** Something to read. A string is an embedded minor, a file, a folder or a URL. */
export type Part = string | ClusterSource | FetchedFiles;

export interface SourceRelease {
  version?: string;
  credits: Credit[];
  parts: Part[];
}

/** A source whose releases are known, though none needs to have been read. */
export interface OpenedSource {
  /** The project's name, where the source has one. */
  name?: string;
  /** Oldest first, and never empty. */
  releases: SourceRelease[];
}

export interface OpenContext extends Observer {
  lock: Lock;
  /** Whether a URL that has no pin yet gets one. */
  pinUrls?: boolean;
  /** The minor that charts are rendered for. */
  kubernetes?: string;
}

export function newestOf({ releases }: OpenedSource): SourceRelease {
  return releases.at(-1) as SourceRelease;
}

/** One release that holds all that the given ones hold. */
export function combine(releases: SourceRelease[], version?: string): SourceRelease {
  return {
    version,
    credits: releases.flatMap(({ credits }) => credits),
    parts: releases.flatMap(({ parts }) => parts),
  };
}
