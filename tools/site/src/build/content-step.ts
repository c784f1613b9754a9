import { fork } from "node:child_process";
import type { Observer } from "@kindsmith/core/sources/observer";
import { endOf } from "./child";
import { type ContentManifest, readContent } from "./content-folder";
import { ownFile } from "./own-files";
import type { BuildInput } from "./request";

export interface ContentJob {
  input: BuildInput;
  /** The path of the reference's home page. */
  base: string;
  /** A folder for this build alone. */
  work: string;
  /** Whether the site is all ours, with a manual and a logo, or is someone's Docusaurus site. */
  whole: boolean;
  cwd?: string;
}

export type ContentMessage = { progress?: string; warning?: string; error?: string };

/** A mistake in the input. The plugin does not load the generator, so it has no `InputError`. */
export class ContentError extends Error {}

/** Writes the site's content in another process, whose memory is free before Docusaurus starts. */
export async function runContentStep(
  job: ContentJob,
  observer: Observer,
  signal?: AbortSignal,
): Promise<ContentManifest> {
  const child = fork(ownFile("write-content.js"), [JSON.stringify(job)], {
    cwd: job.cwd,
    execArgv: [],
  });
  let failure: string | undefined;
  child.on("message", ({ progress, warning, error }: ContentMessage) => {
    if (progress) observer.onProgress?.(progress);
    if (warning) observer.onWarning?.(warning);
    failure ??= error;
  });
  const status = await endOf(child, "SIGTERM", signal);
  if (failure) throw new ContentError(failure);
  if (status !== 0) throw new Error(`writing the site's content ended with ${status}`);
  return readContent(job.work);
}
