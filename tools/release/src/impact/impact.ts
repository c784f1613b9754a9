import { statSync } from "node:fs";
import { counted } from "@kindsmith/core/counted";
import { InputError } from "@kindsmith/core/input-error";
import type { ClusterOptions } from "@kindsmith/core/sources/cluster/kubeconfig";
import { listFiles, onFile } from "@kindsmith/core/sources/io/files";
import type { OpenOptions } from "@kindsmith/manifests/open";
import { isToolFileName } from "@kindsmith/manifests/repository/tool-files";
import { examineByName } from "./by-name.js";
import { applyEdits } from "./edits.js";
import { type Place, Report } from "./report.js";
import type { Upgrade } from "./upgrade.js";

export interface ImpactOptions extends OpenOptions {
  paths: string[];
  clusters: ClusterOptions[];
  /** Whether programs are compiled with their edits, which takes as long as `tsc` a few times. */
  verifiesEdits?: boolean;
}

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/;
const BY_NAME = /\.(go|py)$/;
const OTHER_LANGUAGE = /\.(java|kt|cs|rs|rb|tf|jsonnet|libsonnet|cue)$/;
const OTHERS_CODE = /(^|[/\\])(vendor|site-packages)[/\\]/;

/** Looks at all that the paths and clusters hold. */
export async function findImpact(upgrade: Upgrade, options: ImpactOptions): Promise<Report> {
  const report = new Report();
  report.notChecked.push(...upgrade.caveats);
  const isCode = (file: string) => [SCRIPT, BY_NAME, OTHER_LANGUAGE].some((it) => it.test(file));
  const withManifests: string[] = [];
  const code = new Set<string>();
  for (const path of options.paths) {
    const isFolder = path !== "-" && onFile(path, () => statSync(path)).isDirectory();
    if (!isFolder && isCode(path)) code.add(path);
    else if (!isFolder || [...listFiles(path)].some((file) => !isToolFileName(file)))
      withManifests.push(path);
    for (const file of isFolder ? listFiles(path, /\.\w+$/) : []) {
      const isOwn = !OTHERS_CODE.test(file.slice(path.length)) && !options.isExcluded?.(file);
      if (isCode(file) && isOwn) code.add(file);
    }
  }
  const named = (pattern: RegExp) => [...code].filter((file) => pattern.test(file));

  if (withManifests.length > 0) {
    const { examineManifests } = await import("./manifests.js");
    await examineManifests(upgrade, withManifests, options, report);
  }
  if (named(SCRIPT).length > 0) {
    const { examineProjects } = await import("./typescript/projects.js");
    examineProjects(upgrade, named(SCRIPT), report, options);
  }
  for (const file of named(BY_NAME)) {
    try {
      examineByName(upgrade, file, report);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.addUnreadable(error.message);
    }
  }
  const [byName, others] = [named(BY_NAME), named(OTHER_LANGUAGE)];
  if (byName.length > 0) {
    const files = counted(byName.length, "Go or Python file");
    report.notChecked.push(`the values and types in ${files}, where only names were searched`);
  }
  if (others.length > 0) {
    const files = counted(others.length, "file");
    report.notChecked.push(`${files} in other languages, such as ${others[0]}`);
  }
  for (const cluster of options.clusters)
    await (await import("./cluster.js")).examineCluster(upgrade, cluster, report, options);
  return report;
}

/** Makes the certain edits, and reports what is left. */
export async function fixImpact(
  upgrade: Upgrade,
  options: ImpactOptions,
): Promise<{ report: Report; fixed: string[] }> {
  const first = await findImpact(upgrade, { ...options, verifiesEdits: true });
  const fixed = await applyEdits(first.edits);
  if (fixed.length === 0) return { report: first, fixed };
  const report = await findImpact(upgrade, options);
  const lineOf = ({ file, line }: Place) => `${file}:${line}`;
  const told = new Set(report.findings.filter(({ verdict }) => verdict === "breaks").map(lineOf));
  for (const error of first.afterEdits)
    if (!told.has(lineOf(error))) report.add(error, { ...error, causes: [] });
  // What is still proposed is what the compiler objected to.
  report.edits.length = 0;
  report.notFixed.splice(0, Infinity, ...first.notFixed);
  return { report, fixed };
}
