import { resolve } from "node:path";
import { groupBy } from "@kindsmith/core/model/collections";
import { isWithin } from "@kindsmith/core/paths";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { realPath, WorkTree } from "@kindsmith/manifests/repository/work-tree";
import { code } from "../diff/wording.js";
import { editable } from "./edits.js";
import { fixManifest, type ManifestFix } from "./fix-manifest.js";
import { mentions, mentionsVersion, patchesIn } from "./patches.js";
import type { Place, Report } from "./report.js";

interface Proposal extends ManifestFix {
  file: string;
  /** Whether it is certain for an object as it is built, with its patches. */
  isBuilt: boolean;
  /** Whether Helm reads the file. */
  isTemplate: boolean;
}

const keyOf = ({ file, line, column }: Place) => `${resolve(file)}:${line}:${column}`;

/** Gathers the certain edits to manifests. One line may go into many builds, and all must agree. */
export class ManifestFixes {
  private readonly proposals = new Map<string, Proposal>();
  private readonly uncertain = new Set<string>();
  private readonly patches = new Map<string, Map<string, string>>();

  /** @param paths the files and folders that the user named, whose overlays are built */
  constructor(
    private readonly paths: string[],
    private readonly config: string | undefined,
  ) {}

  propose(proposal: Proposal): void {
    const other = this.proposals.get(keyOf(proposal));
    if (!other?.isBuilt) this.proposals.set(keyOf(proposal), proposal);
  }

  doubt(place: Place): void {
    this.uncertain.add(keyOf(place));
  }

  /** @param list gives the files that may be changed, which a fetched chart's are not */
  addTo(report: Report, list: () => string[]): void {
    const certain = [...this.proposals].flatMap(([key, it]) => (this.uncertain.has(key) ? [] : it));
    const listed = new Set(certain.length > 0 ? list().map(realPath) : []);
    for (const [path, proposals] of groupBy(certain, ({ file }) => realPath(file))) {
      if (!listed.has(path)) continue;
      const { file } = proposals[0] as Proposal;
      const leave = (why: string) => report.notFixed.push(`${file}, since ${why}`);
      const fixes = proposals.filter((each) => {
        const obstacle = this.obstacleTo(each);
        if (obstacle) leave(obstacle);
        return !obstacle;
      });
      if (fixes.length === 0) continue;
      const source = editable(file, readBytes(file));
      if (source?.text.includes("{{") && fixes.some(({ isTemplate }) => isTemplate)) {
        leave("a template may give other objects for other values");
        continue;
      }
      const edit = source && fixManifest(source, fixes);
      if (edit) report.edits.push(edit);
      else leave(source ? "its text cannot be changed safely" : "it is not in UTF-8");
    }
  }

  /** A patch that names what would change, or one for the same kind that was not built with it. */
  private obstacleTo({ file, apiVersion, kind, remedy, steps, isBuilt }: Proposal) {
    const tree = WorkTree.around(file, this.config);
    const patches = this.patches.get(tree.home) ?? patchesIn(tree.home);
    this.patches.set(tree.home, patches);
    const holder = String(steps.slice(0, -1).findLast((step) => typeof step === "string"));
    for (const [patch, text] of patches) {
      const naming = (name: string) => `the patches in ${tree.shown(patch)} name ${code(name)}`;
      if (remedy === "lift") {
        if (mentions(text, holder)) return naming(holder);
      } else if (mentionsVersion(text, apiVersion)) return naming(apiVersion);
      else {
        const wasApplied = isBuilt && this.paths.some((path) => isWithin(realPath(path), patch));
        if (!wasApplied && mentions(text, kind)) return naming(kind);
      }
    }
    return undefined;
  }
}
