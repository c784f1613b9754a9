import { basename, dirname, join } from "node:path";
import { isWithin } from "@kindsmith/core/paths";
import type { ManifestFile } from "../files.js";
import { isOfKinds, textAt } from "../objects.js";
import type { Kustomization } from "../repository/kustomization.js";
import { Layout } from "../repository/layout.js";
import { isGitOps, type Surroundings } from "../repository/surroundings.js";
import { GITOPS } from "../survey.js";
import type { Variables } from "../values/variables.js";
import { applicationsOf } from "./application-set.js";
import { DEPLOYERS } from "./deployers.js";
import { Item } from "./item.js";
import type { Recipe } from "./recipe.js";

/** What the user asked to check in one repository, as the files have it. All paths are real ones. */
export class Scope {
  readonly layout: Layout;
  /** The given files that are not left out, by their paths. */
  readonly files: Map<string, ManifestFile>;
  readonly overlays: Kustomization[];
  /** The `Chart.yaml` of each chart that is no subchart. */
  readonly charts: string[];
  /** The given files, and all that their kustomizations take in. */
  readonly reach: Set<string>;
  private readonly byKind = new Map<string, Item[]>();

  /** @param loose what is substituted where no Flux Kustomization says */
  constructor(
    readonly surroundings: Surroundings,
    readonly loose: Variables | undefined,
    private readonly skipKinds: string[],
  ) {
    const { files } = surroundings;
    const layout = new Layout([...files, ...surroundings.around]);
    this.layout = layout;
    this.files = new Map(
      files.filter(({ skip }) => !skip).map((file) => [layout.placeOf(file.file), file]),
    );
    const found = layout.found.filter(({ file }) => this.files.has(file));
    this.overlays = found.filter(({ file, isComponent }) => !isComponent && !this.isFluxFile(file));
    this.charts = [...this.files.keys()].filter(
      (path) =>
        basename(path) === "Chart.yaml" && layout.placeInChart(path)?.inside === "Chart.yaml",
    );
    this.reach = new Set([
      ...this.files.keys(),
      ...found.flatMap((overlay) => this.inputsOf({ overlay })),
    ]);
  }

  /** Flux's Kustomization is an object for the cluster, and may have the same file name. */
  private isFluxFile(path: string): boolean {
    return GITOPS.test(textAt(this.layout.kustomization(path).node.value, "apiVersion"));
  }

  /** Whether a file only stands for what is built from it. */
  isBuilt(path: string): boolean {
    return this.charts.includes(path) || this.overlays.some(({ file }) => file === path);
  }

  /** All files that a recipe is known to take in. */
  inputsOf({ overlay, files = [] }: Pick<Recipe, "overlay" | "files">): string[] {
    const parts = overlay ? this.layout.withBases([overlay]) : [];
    return [
      ...files,
      ...parts.flatMap((each) => [each.file, ...each.resources, ...each.patches, ...each.settings]),
    ];
  }

  /** Whether a chart's templates may give objects of Flux or Argo CD. */
  mayDeploy(description: string): boolean {
    const templates = join(dirname(description), "templates");
    return [...this.files].some(([path, file]) => isWithin(templates, path) && isGitOps(file));
  }

  /** Whether the user has excluded the overlay or the chart that a recipe starts at. */
  leavesOut({ overlay, isChart, files }: Recipe): boolean {
    const { tree, isExcluded } = this.surroundings;
    const start = overlay?.file ?? (isChart ? files?.[0] : undefined);
    return start !== undefined && Boolean(isExcluded?.(tree.shown(start)));
  }

  isExcluded(item: Item): boolean {
    return this.surroundings.isExcluded?.(item.placeOf().file) ?? false;
  }

  /** The objects that deploy something, with an ApplicationSet's Applications in its place. */
  deployersAmong(items: Item[]): Item[] {
    return items
      .filter((item) => DEPLOYERS.has(item.type) && !isOfKinds(item.written, this.skipKinds))
      .flatMap((item) => applicationsOf(item, this.surroundings.tree) ?? item);
  }

  /** The objects that deploy something, as they are written. */
  deployers(): Item[] {
    const { files, around } = this.surroundings;
    const special = [...files, ...around].filter(({ isOrdinary }) => !isOrdinary);
    return this.deployersAmong(this.itemsIn(special, (text) => GITOPS.test(text)));
  }

  /** The objects of a kind in the whole repository, as they are written. */
  written(kind: string): Item[] {
    let items = this.byKind.get(kind);
    if (!items) {
      const { files, others, tree } = this.surroundings;
      const sign = /^\w+$/.test(kind) ? new RegExp(`kind"?: *["']?${kind}\\b`) : /^$/;
      items = this.itemsIn([...files, ...others], (text) => sign.test(text)).filter(
        ({ written, file }) =>
          written.kind === kind &&
          // A link must not bring another folder's values into a build.
          (file.foundIn === undefined || tree.contains(this.layout.placeOf(file.file))),
      );
      this.byKind.set(kind, items);
    }
    return items;
  }

  private itemsIn(files: ManifestFile[], mayHoldAny: (text: string) => boolean): Item[] {
    return files
      .map((file) => this.layout.marked(file))
      .filter(({ skip }) => !skip)
      .flatMap((file) => Item.in({ ...file, variables: this.loose }, mayHoldAny));
  }
}
