import { segmentOf } from "../../shared/addresses";
import type { PackageNote } from "../../shared/pages";
import { type Installer, installerOf, npmInstaller } from "./install-lines";
import type { PackageHistory, PackageRelease } from "./package-history";

/** One of the packages that a project is generated into. */
export interface ProjectPackage {
  target: string;
  name: string;
  /** Where `kindsmith generate` writes it, if the config says. */
  folder?: string;
  /** The folder of a published package that is read as it is, and not generated. */
  installed?: string;
  history?: PackageHistory;
  /** If it is split by API group, the package that holds each group's kinds. */
  byGroup?: Map<string, ProjectPackage>;
}

export function packageHref(name: string, base: string): string {
  return `${base}releases/${segmentOf(name.replace(/^@/, ""))}/`;
}

export function releaseHref(history: PackageHistory, release: PackageRelease, base: string) {
  const segment = release === history.next ? "next" : segmentOf(release.version);
  return `${packageHref(history.name, base)}${segment}/`;
}

function releasedNote(
  history: PackageHistory,
  version: string,
  base: string,
  installer: Installer,
) {
  const release = history.releases.find((each) => each.version === version);
  return {
    name: installer.name,
    version,
    state: "released",
    install: installer.fromRelease(version),
    href: release && releaseHref(history, release, base),
  };
}

/** Describes a package as it is now, which is its next release if changesets are waiting. */
export function currentNote(
  history: PackageHistory,
  base: string,
  installer = npmInstaller(history.name, history),
  isAhead = false,
): PackageNote {
  const { released, next } = history;
  const latest = released ? ` (the latest release is ${released})` : "";
  const note: PackageNote =
    released && !next && !isAhead
      ? releasedNote(history, released, base, installer)
      : {
          name: installer.name,
          version: next?.version,
          state: `not released yet${latest}`,
          href: next && releaseHref(history, next, base),
        };
  const { fromCheckout: install } = installer;
  if (note.install || !install) return note;
  return { ...note, state: `${note.state}; it installs from a checkout`, install };
}

const wordsOf = new WeakMap<PackageRelease, Set<string>>();

/**
 * The newest of a project's versions that each release of its package had, oldest release first.
 * Release notes name the version that they move to, and one that names none keeps what it had.
 */
export function heldVersions({ releases, next }: PackageHistory, versions: string[]) {
  let held = -1;
  return [...releases.toReversed(), ...(next ? [next] : [])].map((release) => {
    const before = held;
    const words = wordsOf.get(release) ?? new Set(release.notes.match(/[\w@][\w.+@-]*\w/g));
    wordsOf.set(release, words);
    held = Math.max(
      held,
      versions.findLastIndex((version) => words.has(version)),
    );
    return { release: release as PackageRelease, before, held };
  });
}

interface Place {
  /** The project's versions, oldest first, and the one in question. */
  versions: string[];
  version: string;
  /** Whether the package has every version, as with Kubernetes' minors, or only the newest. */
  holdsAll: boolean;
  /** The config's folder. */
  root: string;
  base: string;
}

/** Which release of a package has this version of its project. */
export function packageNote(own: ProjectPackage, place: Place): PackageNote | undefined {
  const { target, history } = own;
  const { versions, version, holdsAll, root, base } = place;
  const installer = installerOf(own, root);
  // Go's target passes over the minors, which k8s.io/api has.
  if (!installer || (target === "go" && holdsAll)) return undefined;
  // A project that writes no packages wants only the pages.
  if (!own.folder && !own.installed) return undefined;
  if (!history) return { name: installer.name, state: "not released yet" };
  const entries = heldVersions(history, versions);
  if (holdsAll || version === versions.at(-1)) {
    // The sources may have moved on before anyone wrote the changeset.
    const newest = entries.at(-1)?.held ?? -1;
    return currentNote(history, base, installer, newest >= 0 && versions.indexOf(version) > newest);
  }
  const last = entries.findLast(
    ({ release, held }) => release !== history.next && versions[held] === version,
  );
  if (last) return releasedNote(history, last.release.version, base, installer);
  return { name: installer.name, state: `no release is known to have ${version}` };
}
