import { isWithin } from "@kindsmith/core/paths";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { ifReadable, type ManifestFile } from "../files.js";
import { GITOPS, survey } from "../survey.js";
import type { Variables } from "../values/variables.js";
import { isBuildFile } from "./tool-files.js";
import { realPath, type WorkTree } from "./work-tree.js";

/** How many files outside the given paths are looked at. */
const MAX_OTHER_FILES = 20_000;

/** The files that are being checked in one repository, and the others there that may bear on them. */
export class Surroundings {
  private listed: ManifestFile[] | undefined;

  private constructor(
    readonly tree: WorkTree,
    private readonly given: string[],
    readonly files: ManifestFile[],
    readonly isExcluded: ((file: string) => boolean) | undefined,
    private readonly looksAround: boolean,
  ) {}

  static async of(
    tree: WorkTree,
    paths: string[],
    files: ManifestFile[],
    isExcluded?: (file: string) => boolean,
  ) {
    const given = paths.map(realPath);
    const hasOthers = tree.isCertain && !given.includes(tree.home);
    const looksAround = hasOthers && (files.some(isGitOps) || (await mayUseGitOps(tree)));
    return new Surroundings(tree, given, files, isExcluded, looksAround);
  }

  /** None if the repository has nothing of Flux or Argo CD. */
  get others(): ManifestFile[] {
    if (this.listed) return this.listed;
    const { tree, given } = this;
    const listed: ManifestFile[] = [];
    ifReadable(() => {
      for (const path of this.looksAround ? listFiles(tree.home) : []) {
        const file = tree.shown(path);
        const isGiven = given.some((each) => isWithin(each, path));
        if (isGiven || this.isExcluded?.(file) || !tree.contains(path)) continue;
        listed.push({ file, foundIn: tree.root, read: () => readBytes(file) });
        if (listed.length === MAX_OTHER_FILES) break;
      }
    });
    survey(listed);
    this.listed = listed;
    return listed;
  }

  /** Those of the others that may deploy the files. A manifest that is named is judged by itself. */
  get around(): ManifestFile[] {
    const hasFolder = this.files.some(
      ({ file, foundIn }) => foundIn !== undefined || isBuildFile(file),
    );
    return hasFolder ? this.others : [];
  }

  get asksForBuild(): boolean {
    return (
      this.files.some((file) => !file.skip && (isBuildFile(file.file) || isGitOps(file))) ||
      this.around.some(isGitOps)
    );
  }

  /** What to substitute in objects that no Flux Kustomization is known to deploy. */
  looseVariables(given: Variables | undefined): Variables | undefined {
    if (given && given.others !== "none") return given;
    if (!this.files.some((file) => specialText(file).includes("${"))) return given;
    const texts = [...this.files, ...this.others].map(specialText);
    const flux = texts.filter((text) => text.includes("kustomize.toolkit.fluxcd.io/v"));
    if (given)
      return flux.some((text) => text.includes("substituteFrom"))
        ? { ...given, others: "unlisted" }
        : given;
    // Flux's objects with no Kustomization among them are deployed by one in another repository.
    const substitutes =
      flux.length > 0
        ? flux.some((text) => /\bpostBuild"?:/.test(text))
        : texts.some((text) => text.includes(".toolkit.fluxcd.io/v"));
    return substitutes ? { values: new Map(), others: "unlisted", isOptional: true } : undefined;
  }
}

/** Git finds this out much sooner than we can read a large repository. Without it, the answer is yes. */
async function mayUseGitOps({ home }: WorkTree): Promise<boolean> {
  const { Repository } = await import("@kindsmith/core/sources/git/repository");
  const search = ["grep", "--quiet", "--untracked", "-E", GITOPS.source.replaceAll("\\/", "/")];
  try {
    await new Repository(home, home).git(
      [...search, "--", "*.yaml", "*.yml", "*.json"],
      "cannot search",
    );
    return true;
  } catch (error) {
    return !(error as Error).message.endsWith("says: status 1");
  }
}

export const isGitOps = (file: ManifestFile) => GITOPS.test(specialText(file));

/** The text of a file, or none if the file is ordinary. */
function specialText({ file, read, isOrdinary }: ManifestFile): string {
  return isOrdinary ? "" : (ifReadable(() => decodeText(read(), file)) ?? "");
}
