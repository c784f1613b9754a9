import type { Problem } from "@kindsmith/validate";
import type { CoverageSummary } from "./coverage.js";

/** A problem with its place in the file. */
export interface Finding extends Omit<Problem, "steps"> {
  /** Given when it is not the object's own file, as for a value that a patch sets. */
  file?: string;
  line: number;
  column: number;
  /** When there are several targets, the names of those that it holds for. */
  kubernetes?: string[];
}

export type Status = "valid" | "invalid" | "unknown-kind" | "unreadable";

/** The verdict on one object, or on a file that cannot be read. Unknown texts are empty. */
export interface Result {
  file: string;
  line: number;
  apiVersion: string;
  kind: string;
  name: string;
  namespace: string;
  status: Status;
  problems: Finding[];
  /** The kustomization, the chart or the chart's sample values that the object was built from. */
  builtFrom?: string;
  /** Whether it was judged as an update of an earlier object. */
  update?: true;
}

/** What can go unchecked, with the words for one and for several. */
export const SKIP_REASONS = {
  templates: ["Helm template", "Helm templates"],
  patches: ["Kustomize patch", "Kustomize patches"],
  toolFiles: ["file of another tool", "files of other tools"],
  excludedFiles: ["excluded file", "excluded files"],
  objects: ["object by its kind", "objects by their kind"],
  encryptedValues: ["encrypted value", "encrypted values"],
  unknownValues: ["value with an unknown variable", "values with unknown variables"],
  silencedFindings: ["silenced finding", "silenced findings"],
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface Summary {
  /** The minor that the manifests were checked against, or several with commas between them. */
  kubernetes: string;
  files: number;
  valid: number;
  invalid: number;
  unknownKind: number;
  unreadable: number;
  errors: number;
  warnings: number;
  /** How many objects were judged as updates. Given only when there are earlier objects to ask. */
  updates?: number;
  /** Given only when something was skipped. */
  skipped?: Partial<Record<SkipReason, number>>;
  /** Given only when something that would be deployed was not checked. */
  coverage?: CoverageSummary;
  skippedFiles?: { file: string; reason: SkipReason }[];
}

const COUNTERS = {
  valid: "valid",
  invalid: "invalid",
  "unknown-kind": "unknownKind",
  unreadable: "unreadable",
} as const;

/** The worst comes first. */
const STATUSES: Status[] = ["invalid", "unknown-kind", "valid"];

/** One result from each target's result for an object. What several targets find is said once. */
export function mergeResults(
  verdicts: { target: string; result: Result }[],
  targets: number,
): Result {
  const first = verdicts[0] as (typeof verdicts)[number];
  if (targets === 1) return first.result;
  const findings = new Map<string, Finding & { kubernetes: string[] }>();
  for (const { target, result } of verdicts) {
    for (const problem of result.problems) {
      const key = JSON.stringify(problem);
      const finding = findings.get(key) ?? { ...problem, kubernetes: [] };
      if (finding.kubernetes.at(-1) !== target) finding.kubernetes.push(target);
      findings.set(key, finding);
    }
  }
  const status = STATUSES.find((each) => verdicts.some(({ result }) => result.status === each));
  const problems = [...findings.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  return { ...first.result, status: status ?? "valid", problems };
}

export function emptySummary(kubernetes: string): Summary {
  const statuses = { valid: 0, invalid: 0, unknownKind: 0, unreadable: 0 };
  return { kubernetes, files: 0, ...statuses, errors: 0, warnings: 0 };
}

export function countSkipped(summary: Summary, reason: SkipReason): void {
  summary.skipped ??= {};
  summary.skipped[reason] = (summary.skipped[reason] ?? 0) + 1;
}

export function countSkippedFile(summary: Summary, file: string, reason: SkipReason): void {
  countSkipped(summary, reason);
  summary.skippedFiles ??= [];
  summary.skippedFiles.push({ file, reason });
}

/** Adds the results of one file, or of one build. */
export function addToSummary(summary: Summary, results: Result[]): void {
  summary.files += results.length > 1 ? new Set(results.map(({ file }) => file)).size : 1;
  for (const { status, problems, update } of results) {
    if (update) summary.updates = (summary.updates ?? 0) + 1;
    summary[COUNTERS[status]]++;
    for (const { severity } of problems) summary[`${severity}s`]++;
  }
}
