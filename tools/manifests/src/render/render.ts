import { availableParallelism } from "node:os";
import { basename, dirname, resolve } from "node:path";
import type { ManifestFile, OpenOptions } from "../files.js";
import type { Kustomization } from "../repository/kustomization.js";
import { Layout } from "../repository/layout.js";
import { chartBuilds } from "./chart.js";
import { buildOverlay } from "./overlay.js";

type Job = () => Promise<ManifestFile>;

/** The parts of a chart that `helm template` prints or takes in. */
const RENDERED_WITH_CHART = /^(templates|crds|charts)\/|^(Chart|values)\.yaml$/;

/**
 * Puts the output of each chart and each outermost kustomization in place of the files that it is
 * made from. One that cannot be built becomes a file that cannot be read.
 *
 * @throws {@link InputError} when helm or kustomize is needed and is not installed
 */
export async function render(
  files: ManifestFile[],
  kubernetes: string,
  isExcluded: OpenOptions["isExcluded"],
): Promise<ManifestFile[]> {
  const layout = new Layout(files);
  const bases = new Set(layout.withBases(layout.found).flatMap((each) => each.bases));
  const overlays = new Map<string, Kustomization[]>();
  const used = new Set<string>();
  const addOverlay = (root: Kustomization) => {
    const parts = layout.withBases([root]);
    overlays.set(root.file, parts);
    for (const { file, resources, patches, settings } of parts) {
      for (const path of [file, ...resources, ...patches, ...settings]) used.add(path);
    }
  };
  for (const root of layout.found) if (!root.isComponent && !bases.has(root.file)) addOverlay(root);
  // What is left is used only by a component that nothing here uses, or by a cycle.
  for (const root of layout.found) if (!root.isComponent && !used.has(root.file)) addOverlay(root);

  const isChart = ({ file, skip }: ManifestFile) =>
    basename(file) === "Chart.yaml" &&
    !skip &&
    layout.placeInChart(resolve(file))?.inside === "Chart.yaml";
  const charts = new Set(files.filter(isChart).map(({ file }) => dirname(resolve(file))));
  const isRendered = (path: string) => {
    const { chart = "", inside = "" } = layout.placeInChart(path) ?? {};
    return used.has(path) || (charts.has(chart) && RENDERED_WITH_CHART.test(inside));
  };

  const entries = files.flatMap<ManifestFile | Job>((file) => {
    const path = resolve(file.file);
    const parts = overlays.get(path);
    overlays.delete(path);
    if (parts) return () => buildOverlay(file, parts);
    if (isChart(file)) return chartBuilds(file, kubernetes);
    return file.foundIn !== undefined && !file.skip && isRendered(path) ? [] : layout.marked(file);
  });
  return (await runJobs(entries)).map((file) => withoutExcluded(file, isExcluded));
}

/** Runs one program for each processor at a time, and keeps the order. */
async function runJobs(entries: (ManifestFile | Job)[]): Promise<ManifestFile[]> {
  const files: ManifestFile[] = [];
  const queue = entries.entries();
  const work = async () => {
    for (const [index, entry] of queue) {
      files[index] = typeof entry === "function" ? await entry() : entry;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return files;
}

/** An excluded template or resource still goes into the build, so its objects are left out after. */
function withoutExcluded(file: ManifestFile, isExcluded: OpenOptions["isExcluded"]): ManifestFile {
  const { madeBy, sourceMapOf } = file;
  if (!isExcluded || !sourceMapOf || madeBy === "pipe") return file;
  return {
    ...file,
    isExcluded(object) {
      const source = sourceMapOf(object)?.([]).file;
      return source !== undefined && source !== file.file && isExcluded(source);
    },
  };
}
