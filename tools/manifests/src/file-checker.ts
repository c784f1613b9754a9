import { formatPlace, InputError } from "@kindsmith/core/input-error";
import { append } from "@kindsmith/core/model/collections";
import type { Key, Node } from "@kindsmith/core/sources/io/node";
import type { DuplicateKey } from "@kindsmith/runtime/yaml";
import { Catalog, type CustomKinds } from "./catalog.js";
import { Checker } from "./checker.js";
import { documentsOf, type ManifestFile } from "./files.js";
import { Judge, type JudgeOptions } from "./judge.js";
import { objectAt, objectsIn } from "./objects.js";
import { isLocalConfig, isToolObject, looksLikeManifest } from "./repository/tool-files.js";
import type { Result, SkipReason } from "./result.js";
import { ResultsOfFile } from "./results-of-file.js";
import type { Target } from "./targets.js";

export interface FileCheckerOptions extends JudgeOptions {
  ignoreUnknownKinds: boolean;
  /** Whether the files in which all is valid are only counted, which is much quicker for many. */
  countsValid?: boolean;
}

/** What came of one file. A number is that of its objects, when there is no more to say of them. */
export type FileReport =
  | number
  | {
      /** There are none if the file is skipped, or turns out to be another tool's. */
      results?: Result[];
      /** An entry for each thing in the file that was skipped. */
      skipped: SkipReason[];
    };

/** Checks files against every target. Each object gets one result for all of them. */
export class FileChecker {
  private readonly judge: Judge;
  private readonly targets: string[];

  constructor(
    targets: Target[],
    custom: () => Promise<CustomKinds>,
    private readonly options: FileCheckerOptions,
  ) {
    const checkers = targets.map(
      (target) => new Checker(new Catalog(target, custom), options.ignoreUnknownKinds),
    );
    this.judge = new Judge(checkers, options);
    this.targets = targets.map(({ name }) => name);
  }

  async check(file: ManifestFile): Promise<FileReport> {
    const { judge } = this;
    const skipped: SkipReason[] = [];
    if (file.skip) return { skipped };
    const found = new ResultsOfFile(file, this.targets);
    const wasFound = file.foundIn !== undefined && !file.madeBy;
    try {
      const documents = documentsOf(file);
      const forTools = new Set<Node>();
      for (const { node } of wasFound ? documents : []) {
        if (isLocalConfig(node.value)) forTools.add(node);
        // A cluster may serve a tool's kinds as well, and then a schema for them is at hand.
        else if (isToolObject(node.value) && !(await judge.knows(objectAt(node))))
          forTools.add(node);
      }
      const isManifest = ({ node }: { node: Node }) =>
        !forTools.has(node) && looksLikeManifest(node.value);
      if (wasFound && documents.length > 0 && !documents.some(isManifest)) return { skipped };
      for (const { node, duplicates, ignoredFrom } of documents) {
        if (forTools.has(node)) {
          skipped.push("objects");
          continue;
        }
        const duplicatesAt = byListItem(duplicates);
        for (const object of objectsIn(node)) {
          if (file.isExcluded?.(object)) continue;
          if (!judge.isPreparedFor(object)) await judge.prepareFor(object);
          const judgement = judge.judge(object, file);
          for (const reason of judgement.skipped) skipped.push(reason);
          if (judgement.verdicts.length > 0) found.add(object, judgement, duplicatesAt(object.at));
        }
        if (ignoredFrom) found.addIgnoredText(ignoredFrom);
      }
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      found.results.push(unreadable(file.file, cause));
    }
    for (let count = 0; count < found.silenced; count++) skipped.push("silencedFindings");
    const { results } = found;
    const mayCount = this.options.countsValid && !file.madeBy && skipped.length === 0;
    return mayCount && results.every(isPlainlyValid) ? results.length : { results, skipped };
  }
}

const isPlainlyValid = ({ status, problems, update }: Result) =>
  status === "valid" && problems.length === 0 && !update;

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
