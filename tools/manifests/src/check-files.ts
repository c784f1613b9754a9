import type { CustomKinds } from "./catalog.js";
import type { ConfigCrdOptions } from "./config-crds.js";
import type { Coverage } from "./coverage.js";
import { FileChecker, type FileCheckerOptions } from "./file-checker.js";
import type { ManifestFile } from "./files.js";
import {
  addToSummary,
  countSkipped,
  countSkippedFile,
  type Result,
  type Summary,
} from "./result.js";
import type { Target } from "./targets.js";
import type { Threads } from "./threads/threads.js";

export interface CheckOptions extends FileCheckerOptions, ConfigCrdOptions {
  /** These two are those that the files were opened with. */
  coverage?: Coverage;
  threads?: Threads;
}

const FILES_BETWEEN_REPORTS = 1000;

/**
 * Gives the results for each file, in the order of the files.
 *
 * @param summary counts the results, and all that is skipped
 */
export async function* checkFiles(
  files: ManifestFile[],
  targets: Target[],
  summary: Summary,
  options: CheckOptions,
): AsyncIterable<{ file: string; results: Result[] }> {
  let custom: Promise<CustomKinds> | undefined;
  const loadCustom = () => {
    custom ??= loadCustomKinds(files, options);
    return custom;
  };
  const checker = new FileChecker(targets, loadCustom, options);
  const reportOf = options.threads?.share(files, targets, loadCustom, options);
  for (const [index, file] of files.entries()) {
    if ((index + 1) % FILES_BETWEEN_REPORTS === 0) {
      options.onProgress?.(`Checking file ${index + 1} of ${files.length}`);
    }
    const report = await (reportOf?.(file) ?? checker.check(file));
    if (typeof report === "number") {
      summary.files++;
      summary.valid += report;
      continue;
    }
    const { results, skipped } = report;
    for (const reason of skipped) countSkipped(summary, reason);
    if (results) {
      addToSummary(summary, results);
      options.coverage?.addResults(results);
      yield { file: file.file, results };
    } else countSkippedFile(summary, file.file, file.skip ?? "toolFiles");
  }
  const coverage = options.coverage?.summary(summary.valid + summary.invalid, summary.unknownKind);
  if (coverage) summary.coverage = coverage;
  const gap = coverage?.gaps.find(({ cause }) => cause === "noSchema");
  if (!gap) return;
  const { projectsToAdd } = await import("@kindsmith/core/sources/catalog/to-add");
  const projects = projectsToAdd(options.coverage?.kindsWithoutSchema ?? [], options.config);
  if (projects.length > 0) gap.projects = projects.map(([name]) => name);
}

async function loadCustomKinds(files: ManifestFile[], options: CheckOptions): Promise<CustomKinds> {
  const { config } = options;
  const { findCrds } = await import("./crds-among-manifests.js");
  const ofConfig = config ? await (await import("./config-crds.js")).crdsOfConfig(options) : [];
  return { amongManifests: findCrds(files, options), ofConfig };
}
