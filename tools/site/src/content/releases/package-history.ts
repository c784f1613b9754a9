import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import { readText } from "@kindsmith/core/sources/io/text";
import type { Observer } from "@kindsmith/core/sources/observer";
import { type GitFacts, gitFactsOf } from "./git-facts";
import { releasePlanOf } from "./release-plan";

/** One entry of a changelog, or the one that the waiting changesets will make. */
export interface PackageRelease {
  version: string;
  /** Markdown. */
  notes: string;
  /** The day of its tag, or else of the commit that put it into the changelog. */
  date?: string;
}

export interface PackageHistory {
  name: string;
  folder: string;
  /** Whether kindsmith wrote its code. */
  generated: boolean;
  /** Its version, unless that is still 0.0.0. */
  released?: string;
  isPrivate: boolean;
  git: GitFacts;
  next?: PackageRelease;
  /** Its changelog, newest first. */
  releases: PackageRelease[];
}

/** Reads packages' manifests and changelogs, and asks changesets for their next versions. */
export class PackageHistories {
  /** Each package that was asked for. */
  readonly all: PackageHistory[] = [];
  private readonly plans = new Map<string, Map<string, PackageRelease>>();

  constructor(private readonly observer: Observer) {}

  /** Gives nothing for a folder without a package, as before the first `generate`. */
  async of(folder: string, generated = false): Promise<PackageHistory | undefined> {
    const known = this.all.find((each) => each.folder === folder);
    const file = join(folder, "package.json");
    if (known || !existsSync(file)) return known;
    const manifest = readJsonObject(file);
    const [name, version] = [manifest.get("name").string(), manifest.get("version").text()];
    const git = gitFactsOf(folder);
    const dated = (release: PackageRelease) => ({
      ...release,
      date: git.tags.get(`${name}@${release.version}`) ?? git.headings.get(release.version),
    });
    const history = {
      isPrivate: manifest.get("private").value === true,
      git,
      name,
      folder,
      generated: generated || existsSync(join(folder, ".kindsmith.json")),
      released: version === "0.0.0" ? undefined : version,
      next: (await this.planAbove(folder))?.get(name),
      releases: readChangelog(join(folder, "CHANGELOG.md")).map(dated),
    };
    this.all.push(history);
    return history;
  }

  private async planAbove(folder: string): Promise<Map<string, PackageRelease> | undefined> {
    if (!existsSync(join(folder, ".changeset"))) {
      return dirname(folder) === folder ? undefined : this.planAbove(dirname(folder));
    }
    if (!this.plans.has(folder)) this.plans.set(folder, await nextReleases(folder, this.observer));
    return this.plans.get(folder);
  }
}

function readChangelog(file: string): PackageRelease[] {
  const text = existsSync(file) ? readText(file) : "";
  return text
    .split(/^## /m)
    .slice(1)
    .map((entry) => {
      const [version = "", ...lines] = entry.split("\n");
      return { version: version.trim(), notes: lines.join("\n").trim() };
    });
}

/** changesets works the versions out itself, so dependents, groups and pre mode all count. */
async function nextReleases(
  root: string,
  observer: Observer,
): Promise<Map<string, PackageRelease>> {
  // The end of pre mode makes a release even with no new changeset.
  const mayRelease = (name: string) =>
    name === "pre.json" || (name.endsWith(".md") && name !== "README.md");
  if (!readdirSync(join(root, ".changeset")).some(mayRelease)) return new Map();
  try {
    const { releases, changesets } = await releasePlanOf(root);
    const notesOf = (name: string) =>
      changesets.flatMap(({ releases, summary }) => {
        const bump = releases.find((release) => release.name === name)?.type;
        return bump ? [`- **${bump}**: ${summary.trim().replaceAll("\n", "\n  ")}`] : [];
      });
    return new Map(
      releases
        .filter(({ type }) => type !== "none")
        .map(({ name, newVersion }) => [
          name,
          { version: newVersion, notes: notesOf(name).join("\n\n") || "Updated dependencies." },
        ]),
    );
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    observer.onWarning?.(
      `the site shows no next versions, because changesets in ${root} failed: ${cause}`,
    );
    return new Map();
  }
}
