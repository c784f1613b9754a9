import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError } from "@kindsmith/core/input-error";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import { MANIFEST, readRecord } from "@kindsmith/core/output/record";
import { onFile } from "@kindsmith/core/sources/io/files";
import type { Node } from "@kindsmith/core/sources/io/node";
import type { Observer } from "@kindsmith/core/sources/observer";
import { isByGroup } from "@kindsmith/targets/generate/contents";
import { canonical } from "../diff/canonical.js";
import { compareSurfaces } from "../surface/compare.js";
import { digest, type Surface } from "../surface/graph.js";
import type { Manifest } from "../surface/package-files.js";
import type { Baseline } from "./baselines.js";
import { compareParts, type Parts, partsOf, surfaceOfParts } from "./declaration-parts.js";
import { passedOnBreaks } from "./own-dependencies.js";
import { type PackageView, surfaceOf } from "./package-view.js";
import { publishedFiles } from "./published-files.js";
import type { WatchedPackage } from "./watched-packages.js";

/** Manifest fields that make no difference to those who install the package, but for install scripts. */
const UNPUBLISHED = ["version", "scripts", "devDependencies", "publishConfig"];

/** A package as it would be published now. */
export class BuiltPackage {
  private hash: string | undefined;
  private ownView: PackageView | undefined;
  private readonly surfaces = new WeakMap<PackageView, Surface>();

  private constructor(
    private readonly workspace: WatchedPackage,
    private readonly paths: string[],
  ) {}

  static async read(workspace: WatchedPackage): Promise<BuiltPackage> {
    return new BuiltPackage(workspace, await publishedFiles(workspace));
  }

  /** A hash of all that is published, which line ends and compression do not affect. */
  content(): string {
    if (this.hash) return this.hash;
    const manifest = Object.entries(this.workspace.manifest.object()).filter(
      ([key]) => !UNPUBLISHED.includes(key),
    );
    const scripts = this.workspace.manifest.get("scripts").entries();
    for (const [name, { value }] of scripts) {
      if (/^(pre|post)?install$/.test(name)) manifest.push([`scripts.${name}`, value]);
    }
    const files = this.paths.map((path) => {
      const bytes = this.bytes(path);
      const plain = path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
      const crlf = plain.includes("\r\n");
      return [
        path,
        digest(
          crlf ? Buffer.from(plain.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : plain,
        ),
      ];
    });
    this.hash = digest(canonical([Object.fromEntries(manifest), files]));
    return this.hash;
  }

  /** What it exports, in the form in which its baseline holds that. */
  async exports(): Promise<Surface | Parts> {
    const { groups, planned } = this.workspace;
    const view = await this.view();
    const hasParts = groups && planned && isByGroup(planned.target);
    return hasParts ? partsOf(view, this.groupNames) : this.surfaceOf(view);
  }

  /** How its exports, or those of another view of it, differ from a baseline's. */
  async changesSince(baseline: Baseline, observer: Observer, other?: PackageView) {
    const view = other ?? (await this.view());
    return [
      ...passedOnBreaks(this.workspace, view, baseline.dependencies),
      ...(await this.compare(baseline.exports(), view, observer)),
    ];
  }

  private async compare(released: Surface | Parts, view: PackageView, observer: Observer) {
    if (Array.isArray(released)) return compareSurfaces(released, this.surfaceOf(view));
    if (!view.declared) return compareParts(released, view, this.groupNames, observer);
    const parts = [...released.values()].map(({ read }) => read());
    return compareSurfaces(surfaceOfParts(parts, view), this.surfaceOf(view));
  }

  /** The package as it would be if its target had written these files. */
  viewWith(files: OutputFile[], declared: Node | undefined): PackageView {
    const texts = new Map(files.map(({ path, content }) => [path, content]));
    const recorded = readRecord(this.workspace.folder).files;
    const byHand = this.paths.filter((path) => !recorded.has(path));
    const paths = [...new Set([...texts.keys(), ...byHand])].filter((path) => path !== MANIFEST);
    return this.viewOf(paths.sort(), texts, declared);
  }

  private get groupNames(): string[] {
    return this.workspace.groups?.map(({ name }) => name) ?? [];
  }

  private async view(): Promise<PackageView> {
    this.ownView ??= this.viewOf(this.paths, new Map(), await this.workspace.declaredSurface?.());
    return this.ownView;
  }

  private viewOf(paths: string[], texts: Map<string, string>, declared?: Node): PackageView {
    const known = new Set(paths);
    const text = (path: string) => texts.get(path) ?? this.bytes(path).toString();
    const { folder, manifest } = this.workspace;
    const files = { paths, has: (path: string) => known.has(path), text };
    return { folder, manifest: manifest.value as Manifest, files, declared };
  }

  private surfaceOf(view: PackageView): Surface {
    const surface = this.surfaces.get(view) ?? surfaceOf(view);
    this.surfaces.set(view, surface);
    const { name, planned, editions } = this.workspace;
    const isGenerated = editions?.length !== 0;
    // Only its target can say what a package in another language exports.
    if (isGenerated && !planned && !view.declared && surface[0]?.members.size === 0) {
      throw new InputError(
        `what ${name} exports is known only from its sources; name them, its target and its options in a kindsmith.config.json`,
      );
    }
    return surface;
  }

  private bytes(path: string): Buffer {
    const file = join(this.workspace.folder, path);
    return onFile(file, () => readFileSync(file));
  }
}
