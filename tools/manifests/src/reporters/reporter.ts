import { counted } from "@kindsmith/core/counted";
import { printable } from "@kindsmith/core/printable";
import { CAUSES } from "../coverage.js";
import {
  type Finding,
  type Result,
  SKIP_REASONS,
  type SkipReason,
  type Summary,
} from "../result.js";

/** Turns results into output as they come, so that none has to be kept. */
export interface Reporter {
  /** Whether it says nothing of an object that has no problem. */
  countsValid?: true;
  /** The text for one file's results. */
  file(file: string, results: Result[]): string;
  /** The text that ends the output. */
  end(summary: Summary): string;
}

/** Text from a manifest must not start a line of its own, nor steer a terminal. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s*\n\s*/g, " "));
}

/** As in `Deployment shop/web`. Empty for what is not an object. */
export function titleOf({ kind, namespace, name }: Result): string {
  return `${kind} ${namespace && name ? `${namespace}/` : ""}${name}`.trim();
}

/** As in `Deployment web: spec.replicas: must be at least 0`, and then any targets: `[1.33, 1.34]`. */
export function describe(result: Result, { path, message, kubernetes }: Finding): string {
  const targets = kubernetes ? ` [${kubernetes.join(", ")}]` : "";
  const build = result.builtFrom ? ` (built from ${result.builtFrom})` : "";
  return oneLine([titleOf(result), path, message].filter(Boolean).join(": ") + targets + build);
}

/** Lists results' findings. A fault in a base is listed once, however many overlays use the base. */
export function findingLister(): (results: Result[]) => [Result, Finding][] {
  const seen = new Set<string>();
  const isNew = (
    result: Result,
    { file = result.file, line, column, path, code, message }: Finding,
  ) => {
    const key = [file, line, column, result.kind, path.replace(/\[\d+\]/g, ""), code, message];
    return seen.size < seen.add(JSON.stringify(key)).size;
  };
  return (results) =>
    results.flatMap((result) =>
      result.problems
        // Several findings may share the first line of a template or an overlay.
        .filter((problem) => !result.builtFrom || problem.line === 1 || isNew(result, problem))
        .map((problem): [Result, Finding] => [result, problem]),
    );
}

/** A line in the form that compilers print and editors can follow. */
export function lineOf(result: Result, problem: Finding): string {
  const { file = result.file, line, column, severity } = problem;
  return `${oneLine(file)}:${line}:${column}: ${severity}: ${describe(result, problem)}\n`;
}

/** @param against what the manifests were checked against, as in `Kubernetes 1.34` */
export function summaryLine(summary: Summary, against: string): string {
  const { files, valid, invalid, unknownKind, unreadable, warnings, updates } = summary;
  const parts = [
    `${valid} valid`,
    `${invalid} invalid`,
    unknownKind > 0 && `${unknownKind} of unknown kind`,
    unreadable > 0 && counted(unreadable, "unreadable file"),
    warnings > 0 && counted(warnings, "warning"),
  ];
  const checked = `${counted(valid + invalid + unknownKind, "object")} in ${counted(files, "file")}`;
  const paired = updates === undefined ? "" : `; ${counted(updates, "update")}`;
  const outcome = parts.filter(Boolean).join(", ") + paired;
  return `Checked ${checked} against ${oneLine(against)}: ${outcome}\n${skippedLine(summary)}${coverageLines(summary)}`;
}

/** As in `Skipped 2 Helm templates, 1 encrypted value`. Empty when nothing was. */
export function skippedLine({ skipped }: Summary): string {
  if (!skipped) return "";
  const parts = Object.entries(SKIP_REASONS).flatMap(([reason, [one, several]]) => {
    const count = skipped[reason as SkipReason];
    return count ? `${count} ${count === 1 ? one : several}` : [];
  });
  return `Skipped ${parts.join(", ")}\n`;
}

const NAMES_SHOWN = 3;

/** A line for each cause that kept something from being checked, and then the share that was. */
export function coverageLines({ coverage }: Summary): string {
  if (!coverage) return "";
  const lines = coverage.gaps.map(({ cause, count, names, projects }) => {
    const [unit, words] = CAUSES[cause];
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
    const list = oneLine(names.slice(0, NAMES_SHOWN).join(", ")) + more;
    const advice = projects ? `; kindsmith add --from PATH adds ${projects.join(", ")}` : "";
    return `Not checked: ${counted(count, unit.slice(0, -1))} (${list}): ${words}${advice}\n`;
  });
  const shares = (["objects", "builds", "templates"] as const).flatMap((unit) => {
    const { checked, total } = coverage[unit];
    return total > 0
      ? `${checked} of ${counted(total, unit.slice(0, -1))} (${Math.floor((100 * checked) / total)}%)`
      : [];
  });
  return `${lines.join("")}Covered ${shares.join(", ")}\n`;
}
