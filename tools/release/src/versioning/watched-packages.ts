import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { InputError } from "@kindsmith/core/input-error";
import { MANIFEST } from "@kindsmith/core/output/record";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import { RECORD_FILE } from "@kindsmith/core/sources/io/files";
import type { Node } from "@kindsmith/core/sources/io/node";
import type { Observer } from "@kindsmith/core/sources/observer";
import { updatePackage } from "@kindsmith/targets/generate/contents";
import { type PlannedPackage, planPackages } from "@kindsmith/targets/generate/plan";
import type { Edition } from "@kindsmith/targets/kit/target";
import type { Policy } from "../diff/policy.js";
import { baselineFile } from "./baselines.js";
import { isAtOrAbove } from "./configs.js";
import { declaredSurfaceOf, surfaceDeclaredBy } from "./declared-surface.js";
import type { Repository, Workspace } from "./repository.js";

export interface WatchedPackage extends Workspace {
  /** The APIs that it is generated from: none if it is hand-written, undefined if nothing says. */
  editions: Edition[] | undefined;
  /** As in `Editions`. */
  groups?: CrdGroup[];
  /** The releases that those APIs come from, such as `cert-manager v1.19.1`. */
  upstream?: string[];
  policy?: Policy;
  /** How it is generated, if a config names its folder or the package itself. */
  planned?: PlannedPackage;
  /** What its target says that it exports. Without this, its files are read. */
  declaredSurface?(): Promise<Node | undefined>;
}

interface Candidate {
  config: Config;
  planned: PlannedPackage;
  /** False if the config leaves the folder to `--out`. */
  hasFolder: boolean;
}

/** Whether a package is generated, has a baseline, or is included by the settings. */
export function isWatched({ root, include }: Repository, workspace: Workspace): boolean {
  const marks = [join(workspace.folder, RECORD_FILE), baselineFile(root, workspace.name)];
  return include.includes(workspace) || marks.some((file) => existsSync(file));
}

/** Those packages, each with its sources. */
export async function watchedPackages(
  repository: Repository,
  configs: Config[],
  { onProgress }: Observer = {},
): Promise<WatchedPackage[]> {
  const { root, workspaces } = repository;
  const nowhere = resolve(root, ".changeset");
  const candidates: Candidate[] = [];
  for (const config of configs) {
    for (const planned of await planPackages({
      ...config,
      out: config.out ?? nowhere,
      onProgress,
    })) {
      const hasFolder = !planned.folder.startsWith(nowhere + sep);
      if (hasFolder) await checkReleasable(planned, workspaces, { onProgress });
      candidates.push({ config, planned, hasFolder });
    }
  }

  const watched: WatchedPackage[] = [];
  for (const workspace of workspaces) {
    if (existsSync(join(workspace.folder, RECORD_FILE))) {
      watched.push(withSources(workspace, candidates, configs));
    } else if (isWatched(repository, workspace)) {
      watched.push({ ...workspace, editions: [] });
    }
  }
  if (watched.length > 0) return watched;
  throw new InputError(
    "no workspace holds a generated package; run kindsmith generate with --out among the workspaces",
  );
}

function withSources(
  workspace: Workspace,
  candidates: Candidate[],
  configs: Config[],
): WatchedPackage {
  const unplaced = candidates.filter(({ hasFolder }) => !hasFolder);
  const exact =
    candidates.find(({ planned }) => isAt(workspace, planned)) ??
    unplaced.find(({ planned }) => planned.plan.name === workspace.name);
  const source =
    exact ??
    unplaced.find(({ config, planned }) => !planned.entry && describes(config, workspace, configs));
  if (!source) return { ...workspace, editions: undefined };
  const { config, planned } = source;
  const credited = planned.credits.flatMap(({ name, version }) =>
    version ? [`${name} ${version}`] : [],
  );
  return {
    ...workspace,
    editions: planned.plan.apis,
    groups: planned.groups,
    upstream: [...new Set([...credited, ...(planned.release ? [planned.release] : [])])],
    policy: config,
    planned: exact?.planned,
    declaredSurface: () =>
      exact
        ? surfaceDeclaredBy(planned.target, planned.plan)
        : declaredSurfaceOf(workspace, planned),
  };
}

/** Whether a config that has no `out` is about a workspace that it does not name. */
function describes(config: Config, { name, folder }: Workspace, configs: Config[]): boolean {
  if (config.name) return name === config.name || name.startsWith(`${config.name}-`);
  const depth = ({ file }: Config) => dirname(file).length;
  const above = configs.filter((each) => isAtOrAbove(each, folder));
  return configs.length === 1 || above.sort((a, b) => depth(b) - depth(a))[0] === config;
}

function isAt(workspace: Workspace, { folder }: PlannedPackage): boolean {
  return resolve(workspace.folder) === resolve(folder);
}

async function checkReleasable(
  planned: PlannedPackage,
  workspaces: Workspace[],
  observer: Observer,
): Promise<void> {
  const { folder, plan } = planned;
  const place = { file: relative(".", folder) };
  observer.onProgress?.(`Checking ${plan.name}`);
  if ((await updatePackage(planned, observer)).length > 0) {
    throw new InputError(
      "this package is not what its sources give now; run kindsmith generate",
      place,
    );
  }
  // A target that writes no manifest and declares no surface has nothing to release.
  if (!existsSync(join(folder, MANIFEST))) return;
  if (workspaces.some((workspace) => isAt(workspace, planned))) return;
  throw new InputError(
    `changesets cannot release ${plan.name}, as its folder is not among the repository's workspaces; add it`,
    place,
  );
}
