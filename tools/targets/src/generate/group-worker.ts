// The program of a thread that generates API groups.
import type { EncodedFile } from "@kindsmith/core/output/package-folder";
import { CrdGroup, type GroupOnDisk } from "@kindsmith/core/sources/crd/group";
import { answerJobs } from "@kindsmith/core/workers";
import { TARGETS, type TargetName } from "../built-in.js";
import { checkFiles } from "../check-files.js";
import type { PackagePlan, TargetByGroup } from "../kit/target.js";
import { outlineOf } from "./outline.js";
import { toolkit } from "./toolkit.js";

export interface GroupJob {
  group: GroupOnDisk;
  target: string;
  settings: Omit<PackagePlan, "apis" | "toolkit">;
}

const encoder = new TextEncoder();
const buffersOf = (files: EncodedFile[]) =>
  files.map(({ content }) => content.buffer as ArrayBuffer);

void answerJobs(async (job: GroupJob) => {
  const group = await CrdGroup.fromDisk(job.group);
  const target = (await TARGETS[job.target as TargetName]()) as TargetByGroup;
  const files = target.emitOwn({
    ...job.settings,
    toolkit,
    apis: [{ prefix: "", ...group.withCrds() }],
  });
  checkFiles(target.name, files);
  // The main thread finds these in the cache.
  outlineOf(group, target);
  group.facts();
  return files.map(({ path, content }) => ({ path, content: encoder.encode(content) }));
}, buffersOf);
