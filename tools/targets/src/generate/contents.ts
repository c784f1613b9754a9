import { cache } from "@kindsmith/core/cache";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import type { FileChange } from "@kindsmith/core/output/owned-folder";
import {
  type EncodedFile,
  type KnownFile,
  PackageFolder,
} from "@kindsmith/core/output/package-folder";
import { deliverSignals, type Transaction } from "@kindsmith/core/output/transaction";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import type { Observer } from "@kindsmith/core/sources/observer";
import { tryInThreads } from "@kindsmith/core/workers";
import { isTargetName, TARGETS } from "../built-in.js";
import { checkFiles } from "../check-files.js";
import type { Edition, PackagePlan, Target, TargetByGroup } from "../kit/target.js";
import { runTarget } from "../run.js";
import { withCredits } from "./credits.js";
import type { GroupJob } from "./group-worker.js";
import { mergeOutlines, type Outline, outlineOf } from "./outline.js";
import type { PlannedPackage } from "./plan.js";
import { withRepository } from "./repository-field.js";

/**
 * The files in which a package's folder differs from its plan. With a transaction, they are staged.
 *
 * The cache holds the checksums of what was last made of the same input. Files that still have
 * them are not made again, and their CRDs are not read.
 */
export async function updatePackage(
  planned: PlannedPackage,
  observer: Observer = {},
  transaction?: Transaction,
): Promise<FileChange[]> {
  const { target, groups } = planned;
  const folder = new PackageFolder(planned.folder, transaction);
  // Nothing tells when a user's target has changed.
  const isBuiltIn = isTargetName(target.name) && target === (await TARGETS[target.name]());
  if (!groups || !isBuiltIn) {
    folder.putAll(await filesOf(planned));
  } else if (isByGroup(target)) {
    await updateByGroup(folder, planned, target, groups, observer);
  } else {
    const key = keyOf(
      planned,
      groups.map(({ key }) => key),
    );
    await updatePart(folder, key, () => filesOf(planned));
  }
  await deliverSignals();
  return folder.finish();
}

export function isByGroup(target: Target): target is TargetByGroup {
  return "emitOwn" in target;
}

async function filesOf(planned: PlannedPackage): Promise<OutputFile[]> {
  const { target, plan, credits } = planned;
  return withRepository(withCredits(await runTarget(target, plan), credits), plan.repository);
}

async function updateByGroup(
  folder: PackageFolder,
  planned: PlannedPackage,
  target: TargetByGroup,
  groups: CrdGroup[],
  observer: Observer,
): Promise<void> {
  const { plan } = planned;
  const minors = plan.apis.slice(1);
  // A release changes only the versions, which must not make every group stale.
  const unversioned = { ...plan, version: "", base: plan.base && { ...plan.base, range: "" } };
  const settings = settingsOf(unversioned);
  const keyOfOwn = (input: string) => ["own files", target.name, settings, input];
  const emitOwn = (edition: Edition) => {
    const files = target.emitOwn({ ...unversioned, apis: [edition] });
    checkFiles(target.name, files);
    return files;
  };

  const stale = groups.filter(({ key }) => !keepPart(folder, keyOfOwn(key)));
  const onDisk = stale.map((group) => group.onDisk());
  const jobs = onDisk.map((group) => group && { group, target: target.name, settings });
  const bytes = onDisk
    .flatMap((group) => group?.files ?? [])
    .reduce((sum, { size }) => sum + size, 0);
  const outlines = new Map<CrdGroup, Outline>();
  const outlined = (group: CrdGroup) => {
    if (!outlines.has(group)) outlines.set(group, outlineOf(group, target));
    group.facts();
    return outlines.get(group) as Outline;
  };
  for await (const made of tryInThreads<GroupJob, EncodedFile[]>("group-worker", jobs, bytes)) {
    const group = stale[outlines.size] as CrdGroup;
    if (groups.length > 1) {
      observer.onProgress?.(
        `${plan.name}: ${group.name} (${outlines.size + 1} of ${stale.length} groups)`,
      );
    }
    const files = made ?? emitOwn({ prefix: "", ...group.withCrds() });
    cache.set(keyOfOwn(group.key), folder.putAll(files));
    // The group is still in memory.
    outlined(group);
    await deliverSignals();
  }
  for (const edition of minors)
    await updatePart(folder, keyOfOwn(edition.prefix), () => emitOwn(edition));

  const all = groups.map(outlined);
  const key = keyOf(
    planned,
    all.map(({ digest }) => digest),
  );
  await updatePart(folder, key, () => {
    const root = { prefix: "", ...mergeOutlines(all) };
    const shared = { ...target, emit: target.emitShared };
    return filesOf({ ...planned, target: shared, plan: { ...plan, apis: [root, ...minors] } });
  });
}

async function updatePart(
  folder: PackageFolder,
  key: unknown[],
  make: () => OutputFile[] | Promise<OutputFile[]>,
): Promise<void> {
  if (!keepPart(folder, key)) cache.set(key, folder.putAll(await make()));
}

function keepPart(folder: PackageFolder, key: unknown[]): boolean {
  const known = cache.get<KnownFile[]>(key);
  return known !== undefined && folder.keepAll(known);
}

function keyOf({ target, plan, credits }: PlannedPackage, inputs: string[]): unknown[] {
  const prefixes = plan.apis.map(({ prefix }) => prefix);
  return ["package", target.name, settingsOf(plan), prefixes, credits, plan.repository, inputs];
}

/** The toolkit is part of the build, by which the cache is keyed anyway. */
function settingsOf({ apis: _, toolkit: __, ...settings }: PackagePlan) {
  return settings;
}
