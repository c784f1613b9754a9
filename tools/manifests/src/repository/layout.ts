import { existsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { foldersAround, portablePath } from "@kindsmith/core/paths";
import { isObject } from "@kindsmith/runtime/internal";
import { documentsOf, type ManifestFile } from "../files.js";
import { textAt } from "../objects.js";
import type { SkipReason } from "../result.js";
import { type Kustomization, readKustomization, switchedOffIn } from "./kustomization.js";
import { isForAnsible, isToolFileName, KUSTOMIZATION_NAMES } from "./tool-files.js";
import { realPath } from "./work-tree.js";

/** The files of a chart, by their path in it, that hold no objects and are no templates. */
const CHART_SETTINGS = /(^|\/)(Chart\.yaml|values[^/]*|[^/]*[.-]values\.ya?ml)$|^(ci|tests)\//;
const CHART_TEMPLATE = /^(charts\/[^/]+\/)*templates\//;

/** Knows which files belong to Helm charts and Kustomize folders, and what they are there. */
export class Layout {
  /** The kustomizations among the files. */
  readonly found: Kustomization[];
  private readonly kustomizations = new Map<string, Kustomization>();
  private readonly roles = new Map<string, "resources" | "patches" | "toolFiles">();
  private readonly charts = new Map<string, string | undefined>();
  private readonly realFolders = new Map<string, string>();
  private readonly kustomizeFolders = new Set<string>();
  /** Such a file is written for a build that it is not in now, whose patches may complete it. */
  private readonly switchedOff: Set<string>;
  /** For a file of objects, the namespace that a kustomization puts them in. */
  private readonly namespaces = new Map<string, string>();

  constructor(files: ManifestFile[]) {
    const named = files.filter(({ file }) => KUSTOMIZATION_NAMES.includes(basename(file)));
    const read = ({ file }: ManifestFile) => this.kustomization(this.placeOf(file));
    this.found = named.filter(({ skip }) => !skip).map(read);
    // The patches of an excluded kustomization are still patches.
    const all = this.withBases(named.map(read));
    this.switchedOff = new Set(all.flatMap(({ file }) => switchedOffIn(file)));
    for (const { file, settings } of all) {
      this.kustomizeFolders.add(dirname(file));
      for (const path of [file, ...settings]) this.roles.set(path, "toolFiles");
    }
    for (const role of ["patches", "resources"] as const) {
      for (const path of all.flatMap((each) => each[role])) this.roles.set(path, role);
    }
    for (const kustomization of all) {
      const namespace = textAt(kustomization.node.value, "namespace");
      const parts = namespace ? this.withBases([kustomization]) : [];
      for (const path of parts.flatMap((each) => each.resources))
        this.namespaces.set(path, namespace);
    }
  }

  /** As `placeOf`, but each folder is asked about once. */
  placeOf(file: string): string {
    const folder = dirname(file);
    const real = this.realFolders.get(folder) ?? join(realPath(folder), sep);
    this.realFolders.set(folder, real);
    return real + basename(file);
  }

  /** The given kustomizations and all that they use, each after one that uses it. */
  withBases(roots: Kustomization[]): Kustomization[] {
    const all = new Set(roots);
    for (const { bases } of all) for (const base of bases) all.add(this.kustomization(base));
    return [...all];
  }

  /** The file, marked as skipped if it was found in a folder and is no manifest by itself. */
  marked(file: ManifestFile): ManifestFile {
    if (file.foundIn === undefined || file.skip) return file;
    const path = this.placeOf(file.file);
    const skip = this.reasonToSkip(path);
    if (skip) return { ...file, skip };
    if (!this.roles.has(path)) return this.switchedOff.has(path) ? asUnused(file) : file;
    const namespace = this.namespaces.get(path);
    const parse = namespace ? () => withNamespaceNamed(file, namespace) : undefined;
    return { ...file, isForKustomize: true, parse };
  }

  /** The kustomization files in the folders around a file that no kustomization lists. */
  passingOver(path: string): string[] {
    if (this.roles.has(path) || this.kustomizeFolders.size === 0) return [];
    return foldersAround(dirname(path))
      .filter((folder) => this.kustomizeFolders.has(folder))
      .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => join(folder, name)));
  }

  /** The folder of the chart that a file is in, and its path there. A subchart counts as its parent. */
  placeInChart(path: string): { chart: string; inside: string } | undefined {
    const chart = this.chartAround(dirname(path));
    return chart ? { chart, inside: portablePath(chart, path) } : undefined;
  }

  private reasonToSkip(path: string): SkipReason | undefined {
    const role = this.roles.get(path);
    const inside = this.placeInChart(path)?.inside ?? "";
    if (CHART_TEMPLATE.test(inside)) return "templates";
    if (role) return role === "resources" ? undefined : role;
    if (CHART_SETTINGS.test(inside) || isToolFileName(path) || isForAnsible(path))
      return "toolFiles";
    return this.isUnusedPatch(path) ? "patches" : undefined;
  }

  /** Projects keep patches that are switched on by taking a comment sign away. */
  private isUnusedPatch(path: string): boolean {
    if (this.kustomizeFolders.size === 0) return false;
    const folder = dirname(path);
    const isCalledPatch = (each: string) => /(^|[-_.])patch(es)?([-_.]|$)/.test(basename(each));
    return (
      (this.kustomizeFolders.has(folder) && isCalledPatch(path)) ||
      (this.kustomizeFolders.has(dirname(folder)) && isCalledPatch(folder))
    );
  }

  private chartAround(folder: string): string | undefined {
    if (this.charts.has(folder)) return this.charts.get(folder);
    const parent = dirname(folder);
    const outer = parent === folder ? undefined : this.chartAround(parent);
    const isSubchart = outer !== undefined && basename(parent) === "charts";
    const chart = !isSubchart && existsSync(join(folder, "Chart.yaml")) ? folder : outer;
    this.charts.set(folder, chart);
    return chart;
  }

  kustomization(file: string): Kustomization {
    const kustomization = this.kustomizations.get(file) ?? readKustomization(file);
    this.kustomizations.set(file, kustomization);
    return kustomization;
  }
}

export const asUnused = (file: ManifestFile) => ({ ...file, isPartial: true, isUnused: true });

/** Kustomize overwrites a Namespace's name, so many repositories write a placeholder such as `_`. */
function withNamespaceNamed(file: ManifestFile, name: string) {
  const documents = documentsOf(file);
  for (const { value } of documents.map(({ node }) => node)) {
    if (!isObject(value) || value.apiVersion !== "v1" || value.kind !== "Namespace") continue;
    if (isObject(value.metadata)) value.metadata.name = name;
  }
  return documents;
}
