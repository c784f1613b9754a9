/** A problem with its place in the file. */
export interface Finding {
  path: string;
  line: number;
  column: number;
  severity: "error" | "warning";
  code: string;
  message: string;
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
}

export interface Summary {
  /** The minor that the manifests were checked against. */
  kubernetes: string;
  files: number;
  valid: number;
  invalid: number;
  unknownKind: number;
  unreadable: number;
  errors: number;
  warnings: number;
}

const COUNTERS = {
  valid: "valid",
  invalid: "invalid",
  "unknown-kind": "unknownKind",
  unreadable: "unreadable",
} as const;

export function emptySummary(kubernetes: string): Summary {
  const statuses = { valid: 0, invalid: 0, unknownKind: 0, unreadable: 0 };
  return { kubernetes, files: 0, ...statuses, errors: 0, warnings: 0 };
}

/** Adds one file's results. */
export function addToSummary(summary: Summary, results: Result[]): void {
  summary.files++;
  for (const { status, problems } of results) {
    summary[COUNTERS[status]]++;
    for (const { severity } of problems) summary[`${severity}s`]++;
  }
}
