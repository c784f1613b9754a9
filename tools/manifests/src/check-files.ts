import type { Config } from "@kindsmith/core/config/config";
import { formatPlace, InputError } from "@kindsmith/core/input-error";
import { append } from "@kindsmith/core/model/collections";
import type { Key, Node } from "@kindsmith/core/sources/io/node";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { DuplicateKey } from "@kindsmith/runtime/yaml";
import { Catalog, type CustomKinds } from "./catalog.js";
import { Checker } from "./checker.js";
import { documentsOf, type ManifestFile } from "./files.js";
import { Judge, type JudgeOptions } from "./judge.js";
import { objectAt, objectsIn } from "./objects.js";
import { isLocalConfig, isToolObject, looksLikeManifest } from "./repository/tool-files.js";
import {
  addToSummary,
  countSkipped,
  countSkippedFile,
  type Result,
  type Summary,
} from "./result.js";
import { ResultsOfFile } from "./results-of-file.js";
import type { Target } from "./targets.js";

export interface CheckOptions extends JudgeOptions, Observer {
  ignoreUnknownKinds: boolean;
  /** Its sources and packages give custom kinds. */
  config?: Config;
}

/**
 * Checks files one at a time against every target. Each object gets one result for all of them.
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
  const checkers = targets.map(
    (target) => new Checker(new Catalog(target, loadCustom), options.ignoreUnknownKinds),
  );
  const judge = new Judge(checkers, files, options);
  const names = targets.map(({ name }) => name);
  for (const file of files) {
    const results = file.skip ? undefined : await checkFile(file, judge, names, summary);
    if (results) {
      addToSummary(summary, results);
      yield { file: file.file, results };
    } else countSkippedFile(summary, file.file, file.skip ?? "toolFiles");
  }
}

async function loadCustomKinds(files: ManifestFile[], options: CheckOptions): Promise<CustomKinds> {
  const { config } = options;
  const { findCrds } = await import("./crds-among-manifests.js");
  const { readCrds } = await import("@kindsmith/core/sources/crd/read");
  const ofConfig = config
    ? await (await import("./config-crds.js")).apisOfConfig(config, options)
    : [];
  return { amongManifests: findCrds(files, options), ofConfig, readCrds };
}

/** The results for a file's objects, or undefined if the file turns out to be another tool's. */
async function checkFile(file: ManifestFile, judge: Judge, targets: string[], summary: Summary) {
  const found = new ResultsOfFile(file, targets);
  const wasFound = file.foundIn !== undefined && !file.madeBy;
  try {
    const documents = documentsOf(file);
    const forTools = new Set<Node>();
    for (const { node } of wasFound ? documents : []) {
      if (isLocalConfig(node.value)) forTools.add(node);
      // A cluster may serve a tool's kinds as well, and then a schema for them is at hand.
      else if (isToolObject(node.value) && !(await judge.knows(objectAt(node)))) forTools.add(node);
    }
    const isManifest = ({ node }: { node: Node }) =>
      !forTools.has(node) && looksLikeManifest(node.value);
    if (wasFound && documents.length > 0 && !documents.some(isManifest)) return undefined;
    for (const { node, duplicates, ignoredFrom } of documents) {
      if (forTools.has(node)) {
        countSkipped(summary, "objects");
        continue;
      }
      const duplicatesAt = byListItem(duplicates);
      for (const object of objectsIn(node)) {
        if (file.isExcluded?.(object)) continue;
        if (!judge.isPreparedFor(object)) await judge.prepareFor(object);
        const judgement = judge.judge(object, file);
        for (const reason of judgement.skipped) countSkipped(summary, reason);
        if (judgement.verdicts.length > 0) found.add(object, judgement, duplicatesAt(object.at));
      }
      if (ignoredFrom) found.addIgnoredText(ignoredFrom);
    }
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    found.results.push(unreadable(file.file, cause));
  }
  for (let count = 0; count < found.silenced; count++) countSkipped(summary, "silencedFindings");
  return found.results;
}

/** Gives the repeated keys in one item of a list, so that no item has to go through those of all. */
function byListItem(duplicates: DuplicateKey[]): (at: Key[]) => DuplicateKey[] {
  if (duplicates.length === 0) return () => duplicates;
  const byItem = new Map<string, DuplicateKey[]>();
  for (const duplicate of duplicates) {
    const { path } = duplicate;
    for (let length = 0; length === 0 || path[length - 2] === "items"; length += 2) {
      append(byItem, path.slice(0, length).join(), duplicate);
    }
  }
  return (at) => byItem.get(at.join()) ?? [];
}

function unreadable(file: string, { message, place }: InputError): Result {
  const { line = 1, column = 1 } = place ?? {};
  const cause = place ? message.slice(formatPlace(place).length + 2) : message;
  // The YAML parser quotes what it takes for a tag, which may be a password that starts with "!".
  const safe = cause.replace(/^(invalid YAML: [^":]*\btag\b[^":]*?)\s*[":].*/s, "$1");
  return {
    ...{ file, line, apiVersion: "", kind: "", name: "", namespace: "", status: "unreadable" },
    problems: [{ path: "", line, column, severity: "error", code: "unreadable", message: safe }],
  };
}
