import { basename } from "node:path";
import { changesTo } from "@kindsmith/core/output/package-folder";
import { RECORD_FILE } from "@kindsmith/core/sources/io/files";
import { Node } from "@kindsmith/core/sources/io/node";
import { isTargetName, TARGETS } from "@kindsmith/targets/built-in";
import type { PlannedPackage } from "@kindsmith/targets/generate/plan";
import type { PackagePlan, Target } from "@kindsmith/targets/kit/target";
import type { Workspace } from "./repository.js";

/**
 * The surface that a generated workspace's target declares, where no config names that target.
 *
 * @param source any package of the config that has the workspace's sources
 */
export async function declaredSurfaceOf(
  { folder, name }: Workspace,
  source: PlannedPackage,
): Promise<Node | undefined> {
  // Only the folder's name says which target wrote it, so the files must bear that out.
  const targetName = basename(folder);
  const target = isTargetName(targetName) ? await TARGETS[targetName]() : undefined;
  if (!target?.surface) return undefined;
  const plan = { ...source.plan, name };
  const changes = changesTo({ folder, files: await target.emit(plan) });
  const same = changes.every(({ path, change }) => change === "removed" || path === RECORD_FILE);
  return same ? surfaceDeclaredBy(target, plan) : undefined;
}

export async function surfaceDeclaredBy(
  target: Target,
  plan: PackagePlan,
): Promise<Node | undefined> {
  if (!target.surface) return undefined;
  return new Node(await target.surface(plan), { file: `the result of ${target.name}'s surface` });
}
