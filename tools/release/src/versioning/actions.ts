import { InputError } from "@kindsmith/core/input-error";
import { deliverSignals, type Transaction } from "@kindsmith/core/output/transaction";
import type { Observer } from "@kindsmith/core/sources/observer";
import semver from "semver";
import { type Bump, compareBumps, highestBump } from "../diff/change.js";
import { type Assessment, UNRELEASED } from "./assess.js";
import { BaselineWriter, baselineFile } from "./baselines.js";
import {
  ownChangesetFile,
  promisedFor,
  readChangesets,
  removeChangeset,
  writeChangeset,
} from "./changeset-files.js";
import { requireVersioned } from "./private-packages.js";
import { breakingLines, newUpstream, releaseNotes } from "./release-notes.js";
import type { Repository } from "./repository.js";

export interface Outcome {
  lines: string[];
  ok: boolean;
}

export type Action = (
  repository: Repository,
  assessments: Assessment[],
  transaction: Transaction,
  observer: Observer,
) => Outcome | Promise<Outcome>;

/** Checks that the changesets promise each package at least what it needs. */
export const check: Action = (repository, assessments) => {
  for (const assessment of assessments) requireComparable(repository, assessment);
  const changesets = readChangesets(repository.root);
  const outcomes = assessments.map((assessment): Outcome => {
    const { bump, subject } = assessment;
    if (isForbidden(repository, assessment)) return forbidden(assessment);
    const promised = promisedFor(subject.name, changesets);
    if (compareBumps(promised, bump) >= 0) return passed(`${subject.name}: ${covered(bump)}.`);
    const present =
      promised === "none" ? "has no changeset" : `its changesets promise a ${promised}`;
    return failed(`${need(bump)}, but ${present}; run kindsmith changeset`, assessment);
  });
  return combined(outcomes);
};

/** Brings the command's own changesets up to date. It writes none if a release is forbidden. */
export const write: Action = (repository, assessments, transaction) => {
  for (const assessment of assessments) requireComparable(repository, assessment);
  const refused = assessments.filter((assessment) => isForbidden(repository, assessment));
  if (refused.length > 0) return combined(refused.map(forbidden));

  const changesets = readChangesets(repository.root);
  const plans = assessments.map((assessment) => {
    const { subject, bump, changed, added } = assessment;
    const file = ownChangesetFile(repository.root, subject);
    const others = changesets.filter((changeset) => changeset.file !== file);
    // With no API change to tell of, a person's changeset says more than a computed one.
    const news = bump === "none" ? [] : [...changed, ...added, ...newUpstream(assessment)];
    const told = news.length === 0 && compareBumps(promisedFor(subject.name, others), bump) >= 0;
    return { name: subject.name, bump, file, notes: told ? undefined : releaseNotes(assessment) };
  });
  const lines = plans.map(({ name, bump, file, notes }) => {
    if (notes) {
      const done = writeChangeset(transaction, file, name, bump, notes)
        ? `wrote ${file}`
        : `${file} says so`;
      return `${name}: ${need(bump)}; ${done}.`;
    }

    return `${name}: ${covered(bump)}${removeChangeset(transaction, file) ? `; removed ${file}` : ""}.`;
  });
  return { lines, ok: true };
};

/** Records the built packages as released, unless a version number understates what changed. */
export const record: Action = async (repository, assessments, transaction, { onProgress }) => {
  const { root } = repository;
  // A package whose sources were not read keeps its baseline, which only works if it stood still.
  const unread = assessments.filter(lacksSources);
  for (const { subject, baseline, bump } of unread) {
    if (bump !== "none" || baseline?.release !== subject.version) throw noSources(root, subject);
  }
  const released = assessments.filter(
    (each) => each.subject.version !== UNRELEASED && !unread.includes(each),
  );
  const versioned = released.some(({ baseline, subject }) => baseline?.release !== subject.version);
  const refusals = released.flatMap((assessment) => {
    const { baseline, subject, bump } = assessment;
    // One package's new version can change another's files, through the range that names it.
    if (!baseline || (bump === "patch" && versioned)) return [];
    if (isForbidden(repository, assessment)) return [forbidden(assessment)];
    if (compareBumps(stepBetween(baseline.release, subject.version), bump) >= 0) return [];
    const step = `${baseline.release} to ${subject.version}`;
    const fault =
      baseline.release === subject.version
        ? `and is still at ${subject.version}; run changeset version first`
        : `which ${step} is not; no baseline was recorded`;
    return [failed(`${need(bump)}, ${fault}`, assessment)];
  });
  if (refusals.length > 0) return combined(refusals);

  const writer = new BaselineWriter(root, transaction);
  for (const { subject, built, baseline, bump } of released) {
    const step = `Recording ${subject.name}`;
    onProgress?.(step);
    // Files that are the same export the same, but a baseline of format 1 is brought up to date.
    const isCurrent = baseline && bump === "none" && !subject.groups === !baseline.groups;
    const exports = isCurrent ? baseline.exports() : await built.exports();
    writer.write(subject, built.content(), exports, (group) => onProgress?.(`${step}: ${group}`));
    await deliverSignals();
  }
  writer.finish();
  const lines = assessments.map((assessment) => {
    const { name, version } = assessment.subject;
    if (unread.includes(assessment))
      return `${name}: left at ${version}, as no config names its sources.`;
    return version === UNRELEASED ? `${name}: not released yet.` : `${name}: recorded ${version}.`;
  });
  return { lines, ok: true };
};

function requireComparable({ root }: Repository, assessment: Assessment): void {
  requireBaseline(assessment);
  if (lacksSources(assessment)) throw noSources(root, assessment.subject);
  if (assessment.bump !== "none") requireVersioned(root, assessment.subject);
}

/** Whether the last release's API is known, and today's is not. */
function lacksSources({ subject, baseline }: Assessment): boolean {
  return (
    !subject.editions?.length && Object.keys({ ...baseline?.apis, ...baseline?.groups }).length > 0
  );
}

function noSources(root: string, { name, editions }: Assessment["subject"]): InputError {
  const cause = editions
    ? "its folder holds no generated package; run kindsmith generate"
    : "no config names its sources; give its config with --config";
  return new InputError(
    `the API of ${name} cannot be compared with its last release's, as ${cause}, or remove the package and ${baselineFile(root, name)} if it is retired`,
  );
}

function requireBaseline({ subject, baseline }: Assessment): void {
  if (subject.version === (baseline?.release ?? UNRELEASED)) return;
  const [state, otherwise] = baseline
    ? [`its baseline is of ${baseline.release}`, ""]
    : ["it has no baseline", `, or set the version to ${UNRELEASED} if it was never released`];
  throw new InputError(
    `${subject.name} is at ${subject.version}, but ${state}; run kindsmith changeset --baseline on the build of that release${otherwise}`,
  );
}

/** The highest bump that going from one version to the other may hold. */
function stepBetween(from: string, to: string): Bump {
  const [a, b] = [semver.parse(from), semver.parse(to)];
  if (!a || !b || semver.lte(b, a)) return "none";
  const step = (["major", "minor", "patch"] as const).find((part) => a[part] !== b[part]);
  // The prereleases of 1.2.0 may hold what 1.2.0 may, and those of 2.0.0 anything.
  const promised = a.patch > 0 ? "patch" : a.minor > 0 ? "minor" : "major";
  return highestBump([step ?? "none", a.prerelease.length > 0 ? promised : "none"]);
}

function isForbidden({ allowMajor }: Repository, { bump }: Assessment): boolean {
  return bump === "major" && !allowMajor;
}

function forbidden(assessment: Assessment): Outcome {
  return failed(
    "would need a major release, which this repository does not allow; mend what breaks",
    assessment,
  );
}

function need(bump: Bump): string {
  return bump === "none" ? "unchanged" : `needs a ${bump} release`;
}

function covered(bump: Bump): string {
  return bump === "none" ? need(bump) : `${need(bump)}, which its changesets cover`;
}

function passed(line: string): Outcome {
  return { lines: [line], ok: true };
}

function failed(cause: string, assessment: Assessment): Outcome {
  const reasons = breakingLines(assessment).map((line) => `  ${line}`);
  return { lines: [`${assessment.subject.name}: ${cause}.`, ...reasons], ok: false };
}

function combined(outcomes: Outcome[]): Outcome {
  return { lines: outcomes.flatMap(({ lines }) => lines), ok: outcomes.every(({ ok }) => ok) };
}
