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
}

/** What starts the anchors of a package's part of the releases page. */
export function anchorPrefixOf(name: string): string {
  return `${name.replace(/^@.*\//, "")}:`;
}

function hrefOf(name: string, version: string | undefined, base: string): string {
  const heading = version?.toLowerCase().replace(/[^\w-]/g, "") ?? "next-release";
  return `${base}releases/#${anchorPrefixOf(name)}${heading}`;
}

function stateOf(state: string, { condition }: Installer): string {
  return condition ? `${state}; ${condition}` : state;
}

function releasedNote(
  history: PackageHistory,
  version: string,
  base: string,
  installer: Installer,
) {
  const isListed = history.releases.some((release) => release.version === version);
  return {
    name: installer.name,
    version,
    state: stateOf("released", installer),
    install: installer.fromRelease(version),
    href: isListed ? hrefOf(history.name, version, base) : undefined,
  };
}

/** Describes a package as it is now, which is its next release if changesets are waiting. */
export function currentNote(
  history: PackageHistory,
  base: string,
  installer = npmInstaller(history.name),
  isAhead = false,
): PackageNote {
  const { name, released, next } = history;
  if (released && !next && !isAhead) return releasedNote(history, released, base, installer);
  const latest = released ? ` (the latest release is ${released})` : "";
  return {
    name: installer.name,
    version: next?.version,
    state: stateOf(`not released yet${latest}`, installer),
    install: installer.fromRelease(next?.version),
    href: next && hrefOf(name, undefined, base),
  };
}

/**
 * The newest of a project's versions that each release of its package had, oldest release first.
 * Release notes name the version that they move to, and one that names none keeps what it had.
 */
export function heldVersions({ releases, next }: PackageHistory, versions: string[]) {
  let held = -1;
  return [...releases.toReversed(), ...(next ? [next] : [])].map((release) => {
    const before = held;
    const words = new Set(release.notes.match(/[\w@][\w.+@-]*\w/g));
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
  // A name that was never published may be a stranger's in the registry.
  const local = { name: installer.name, install: installer.fromFolder(`./generated/${target}`) };
  const how = "kindsmith generate --out generated writes it";
  if (!history?.released && !history?.next) return { ...local, state: `not released (${how})` };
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
  return { ...local, state: `no release is known to have ${version} (${how})` };
}
