import { counted } from "@kindsmith/core/counted";
import { escaped, markdownText } from "@kindsmith/core/markdown-escapes";
import { printableJson } from "@kindsmith/core/printable";
import { github } from "@kindsmith/manifests/reporters/github";
import { oneLine } from "@kindsmith/manifests/reporters/reporter";
import { sarif } from "@kindsmith/manifests/reporters/sarif";
import type { Result } from "@kindsmith/manifests/result";
import { code } from "../diff/wording.js";
import type { ImpactFinding, Report, Verdict } from "./report.js";

/** What `--format json` prints, after its `version`. */
export interface Impact {
  /** How many of the changes that could affect someone affect nothing that was looked at. */
  unaffected: number;
  findings: ImpactFinding[];
  checked: Report["checked"];
  notChecked: string[];
  /** The files that `--fix` would change. */
  fixable: string[];
  /** The files that it did change. */
  fixed?: string[];
  /** The edits that it holds back, and why. */
  notFixed: string[];
}

const WORDS = { breaks: "breaks", "may-break": "may break" };

const placeOf = ({ file, line, column }: ImpactFinding) => `${file}:${line}:${column}`;
const having = ({ findings }: Impact, verdict: Verdict) =>
  findings.filter((finding) => finding.verdict === verdict);
const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join("");

function summaryOf(impact: Impact): string[] {
  const { unaffected, checked, notChecked, fixable, fixed = [], notFixed } = impact;
  const { files, storedObjects } = checked;
  const stored = storedObjects > 0 ? ` and ${counted(storedObjects, "stored object")}` : "";
  const counts = `${having(impact, "breaks").length} breaking, ${having(impact, "may-break").length} that may break`;
  return [
    ...fixed.map((file) => `Fixed ${file}`),
    `Looked at ${counted(files, "file")}${stored}: ${counts}; unaffected there by ${counted(unaffected, "change")}`,
    ...notChecked.map((text) => `Not looked at: ${text}`),
    ...notFixed.map((text) => `Left for you to edit: ${text}`),
    ...(fixable.length > 0 ? [`--fix would edit ${counted(fixable.length, "file")}`] : []),
  ].map(oneLine);
}

/** As results of `validate`, for its reporters. */
function resultsOf({ findings }: Impact): Result[] {
  return findings.map(({ verdict, change, ...finding }) => ({
    ...{
      file: finding.file,
      line: finding.line,
      apiVersion: "",
      kind: "",
      name: "",
      namespace: "",
    },
    status: "invalid",
    problems: [{ ...finding, code: change, severity: verdict === "breaks" ? "error" : "warning" }],
  }));
}

function section(title: string, findings: ImpactFinding[]): string[] {
  const item = (finding: ImpactFinding) => {
    const { path, message } = finding;
    const text = markdownText(oneLine(path ? `${code(path)}: ${message}` : message));
    return `- ${escaped(oneLine(placeOf(finding)))}: ${text}`;
  };
  return findings.length > 0 ? [`## ${title}`, "", ...findings.map(item), ""] : [];
}

export const FORMATS = {
  text: (impact: Impact) =>
    lines([
      ...impact.findings.map((finding) => {
        const parts = [placeOf(finding), WORDS[finding.verdict], finding.path, finding.message];
        return oneLine(parts.filter(Boolean).join(": "));
      }),
      ...summaryOf(impact),
    ]),
  json: (impact: Impact) => `${printableJson({ version: 1, ...impact }, 2)}\n`,
  markdown: (impact: Impact) =>
    lines([
      ...section("Breaks", having(impact, "breaks")),
      ...section("May break", having(impact, "may-break")),
      "## Summary",
      "",
      ...summaryOf(impact).map((line) => `- ${escaped(line)}`),
    ]),
  github: (impact: Impact) => github("").file("", resultsOf(impact)) + lines(summaryOf(impact)),
  sarif(impact: Impact) {
    const { findings: _findings, ...summary } = impact;
    const reporter = sarif("", (id) => ({
      id,
      shortDescription: { text: `An upgrade of the API affects this line: ${id}` },
    }));
    return reporter.file("", resultsOf(impact)) + reporter.end(summary);
  },
};
