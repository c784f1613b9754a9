import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { inTemporaryFolder } from "@kindsmith/core/sources/run-tool";
import { UNRELEASED } from "../versioning/assess.js";
import { baselineFile, fileNameOf, readBaseline } from "../versioning/baselines.js";
import { BuiltPackage } from "../versioning/built-package.js";
import { filesToSend } from "../versioning/published-files.js";
import type { Repository, Workspace } from "../versioning/repository.js";
import { isWatched } from "../versioning/watched-packages.js";
import type { Destination, Plan } from "./destination.js";
import { toGoTag } from "./go.js";
import { DEPENDENCY_SECTIONS, toNpm } from "./npm.js";
import { ask } from "./program.js";
import { BUILD_BACKEND, toPythonIndex } from "./python.js";
import { tagVersions } from "./tags.js";

export interface PublishOptions {
  dryRun: boolean;
  /** Gets each line as soon as it is true, so that a failure leaves a record of what was sent. */
  say(line: string): void;
}

/**
 * Sends each package's version to where it is missing. Nothing is sent unless every such package is
 * what its baseline recorded.
 *
 * @returns whether they all are
 */
export function publish(repository: Repository, { dryRun, say }: PublishOptions): Promise<boolean> {
  const workspaces = dependenciesFirst(repository.workspaces);
  if (!workspaces.some((workspace) => isWatched(repository, workspace))) {
    throw new InputError("no workspace holds a generated package, or one with a baseline");
  }
  return inTemporaryFolder(async (copies) => {
    const plans: Plan[] = [];
    const refusals: string[] = [];
    const withheld: Workspace[] = [];
    for (const workspace of workspaces) {
      const plan = await planFor(repository, workspace, join(copies, fileNameOf(workspace.name)));
      if (!plan) continue;
      plans.push(plan);
      if ("skipped" in plan && plan.withheld) withheld.push(workspace);
      const refusal = "send" in plan && (await whyUnrecorded(repository, workspace));
      if (refusal) refusals.push(`${workspace.name}: ${refusal}.`);
    }
    if (refusals.length > 0) {
      for (const line of [...refusals, "Nothing was published."]) say(line);
      return false;
    }
    for (const plan of plans) {
      if ("skipped" in plan) say(plan.skipped);
      else if (dryRun) say(`Would publish ${plan.what}.`);
      else say((await plan.send()) ?? `Published ${plan.what}.`);
    }
    if (!dryRun) (await tagVersions(repository.root, withheld)).forEach(say);
    return true;
  });
}

async function planFor(
  repository: Repository,
  workspace: Workspace,
  copy: string,
): Promise<Plan | undefined> {
  const { name, version, folder } = workspace;
  const destination = destinationOf(workspace);
  if (!isWatched(repository, workspace)) {
    if (destination !== toNpm) return undefined;
    const advice = 'name it under "include" in .changeset/kindsmith.json';
    return { skipped: `${name} is left out, as it has no baseline; ${advice}.`, withheld: true };
  }
  if (version === UNRELEASED) return { skipped: `${name} has had no release yet.`, withheld: true };
  if (!destination) return { skipped: `${name} is private, so it is not published.` };
  // What is sent is a copy, which has no file beside those that count for the baseline.
  for (const path of await filesToSend(workspace)) {
    cpSync(join(folder, path), join(copy, path), { dereference: true });
  }
  return destination({ repository, workspace, copy });
}

function destinationOf({ folder, manifest }: Workspace): Destination | undefined {
  if (!manifest.get("private").flag()) return toNpm;
  if (existsSync(join(folder, BUILD_BACKEND))) return toPythonIndex;
  return existsSync(join(folder, "go.mod")) ? toGoTag : undefined;
}

async function whyUnrecorded({ root }: Repository, workspace: Workspace) {
  const { name, version } = workspace;
  const baseline = readBaseline(root, name);
  if (baseline?.release !== version) {
    return `no baseline recorded ${version}; run kindsmith changeset --baseline`;
  }
  const built = await BuiltPackage.read({ ...workspace, editions: [] });
  if (built.content() === baseline.content) return undefined;
  const log = await ask("git", ["log", "-1", "--format=%h", "--", baselineFile(root, name)], ".");
  const commit = log.stdout.trim() || "that versioned it";
  return `its files have changed since ${version} was recorded; publish that version from the commit ${commit}, or release the changes as the next one`;
}

/** So that a failure leaves no package in a registry without what it needs. */
function dependenciesFirst(workspaces: Workspace[]): Workspace[] {
  const seen = new Set<Workspace>();
  const withDependencies = (workspace: Workspace): Workspace[] => {
    if (seen.has(workspace)) return [];
    seen.add(workspace);
    const needed = workspaces.filter(({ name }) =>
      DEPENDENCY_SECTIONS.some((section) => workspace.manifest.get(section).find(name)),
    );
    return [...needed.flatMap(withDependencies), workspace];
  };
  return workspaces.flatMap(withDependencies);
}
