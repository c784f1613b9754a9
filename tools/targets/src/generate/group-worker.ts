// The program of a thread that generates API groups.
import { CrdGroup, type GroupOnDisk } from "@kindsmith/core/sources/crd/group";
import { answerJobs } from "@kindsmith/core/workers";
import { TARGETS, type TargetName } from "../built-in.js";
import type { PackagePlan, TargetByGroup } from "../kit/target.js";
import { outlineOf } from "./outline.js";
import { toolkit } from "./toolkit.js";

export interface GroupJob {
  group: GroupOnDisk;
  target: string;
  settings: Omit<PackagePlan, "apis" | "toolkit">;
}

void answerJobs(async (job: GroupJob) => {
  const group = await CrdGroup.fromDisk(job.group);
  const target = (await TARGETS[job.target as TargetName]()) as TargetByGroup;
  const files = target.emitOwn({
    ...job.settings,
    toolkit,
    apis: [{ prefix: "", ...group.withCrds() }],
  });
  // The main thread finds these in the cache.
  outlineOf(group, target);
  group.facts();
  return files;
});
