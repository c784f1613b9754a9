import { deserialize, serialize } from "node:v8";
import { cache } from "@kindsmith/core/cache";
import type { CrdManifest } from "@kindsmith/core/model/api";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import type { FileChange } from "@kindsmith/core/output/owned-folder";
import { type KnownFile, PackageFolder } from "@kindsmith/core/output/package-folder";
import { deliverSignals, type Transaction } from "@kindsmith/core/output/transaction";
import { sha256 } from "@kindsmith/core/sha256";
import { type ApiWithCrds, type CrdGroup, mergeWithCrds } from "@kindsmith/core/sources/crd/group";
import type { Observer } from "@kindsmith/core/sources/observer";
import { isTargetName, TARGETS } from "../built-in.js";
import { checkFiles } from "../check-files.js";
import type { Edition, PackagePlan, Target, TargetByGroup } from "../kit/target.js";
import { runTarget } from "../run.js";
import { withCredits } from "./credits.js";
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
  const updateOwn = (input: string, edition: () => Edition) =>
    updatePart(folder, ["own files", target.name, settingsOf(unversioned), input], () => {
      const files = target.emitOwn({ ...unversioned, apis: [edition()] });
      checkFiles(target.name, files);
      return files;
    });

  const outlines: Outline[] = [];
  for (const [index, group] of groups.entries()) {
    if (groups.length > 1) {
      observer.onProgress?.(
        `${plan.name}: ${group.name} (${index + 1} of ${groups.length} groups)`,
      );
    }
    await updateOwn(group.key, () => ({ prefix: "", ...group.withCrds() }));
    outlines.push(outlineOf(group, target));
    group.facts();
    await deliverSignals();
  }
  for (const edition of minors) await updateOwn(edition.prefix, () => edition);

  const key = keyOf(
    planned,
    outlines.map(({ digest }) => digest),
  );
  await updatePart(folder, key, () => {
    const root = { prefix: "", ...mergeWithCrds(outlines.map(({ read }) => read())) };
    const shared = { ...target, emit: target.emitShared };
    return filesOf({ ...planned, target: shared, plan: { ...plan, apis: [root, ...minors] } });
  });
}

async function updatePart(
  folder: PackageFolder,
  key: unknown[],
  make: () => OutputFile[] | Promise<OutputFile[]>,
): Promise<void> {
  const known = cache.get<KnownFile[]>(key);
  if (!known || !folder.keepAll(known)) cache.set(key, folder.putAll(await make()));
}

interface Outline {
  digest: string;
  read(): ApiWithCrds;
}

/** Most edits leave a group's outline as it was, and then no outline has to be read. */
function outlineOf(group: CrdGroup, target: TargetByGroup): Outline {
  // As bytes, it is small and keeps no text of the group's files in memory.
  let bytes: Buffer | undefined;
  const packed = () => {
    bytes ??= cache.memo(["outline", target.name, group.key], () => {
      const { api, crds } = group.withCrds();
      return serialize({ api: target.outline(api), crds: crds?.map(nameAndGroupOf) });
    });
    return bytes;
  };
  return {
    digest: cache.memo(["outline digest", target.name, group.key], () => sha256(packed())),
    read: () => deserialize(packed()),
  };
}

function nameAndGroupOf({ apiVersion, kind, metadata, spec }: CrdManifest): CrdManifest {
  return {
    apiVersion,
    kind,
    metadata: { name: metadata.name },
    spec: { group: spec.group ?? null },
  };
}

function keyOf({ target, plan, credits }: PlannedPackage, inputs: string[]): unknown[] {
  const prefixes = plan.apis.map(({ prefix }) => prefix);
  return ["package", target.name, settingsOf(plan), prefixes, credits, plan.repository, inputs];
}

/** The toolkit is part of the build, by which the cache is keyed anyway. */
function settingsOf({ apis: _, toolkit: __, ...settings }: PackagePlan): object {
  return settings;
}
