import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { cache } from "@kindsmith/core/cache";
import { sha256 } from "@kindsmith/core/sha256";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { ReflectedModule, ReflectionJob } from "../content/reference/reflected";
import { packageFolder } from "./requirements";
import { TypeDocProcess } from "./typedoc-process";

/** Each takes most of a gigabyte. */
const MAX_WORKERS = 3;

export interface NamedJob extends ReflectionJob {
  title: string;
  /** Other declarations that the result depends on. */
  sources?: string[];
}

/** Runs TypeDoc for each job whose declarations it has not read before. */
export async function reflectAll(jobs: NamedJob[], observer: Observer): Promise<ReflectedModule[]> {
  const results: ReflectedModule[][] = [];
  const waiting = jobs.entries();
  const count = Math.min(MAX_WORKERS, availableParallelism());
  const workers = Array.from({ length: count }, () => new TypeDocProcess());
  const work = async (typedoc: TypeDocProcess) => {
    const reflect = (job: NamedJob) => {
      observer.onProgress?.(`TypeDoc reads ${job.title}`);
      return typedoc.reflect(job);
    };
    try {
      for (const [index, job] of waiting) results[index] = await keptOr(reflect, job);
    } finally {
      typedoc.stop();
    }
  };
  // A build that is called off must leave no TypeDoc running.
  const end = () => {
    for (const typedoc of workers) typedoc.stop();
    process.kill(process.pid, "SIGTERM");
  };
  process.once("SIGTERM", end);
  await Promise.all(workers.map(work));
  process.off("SIGTERM", end);
  return results.flat();
}

async function keptOr(reflect: (job: NamedJob) => Promise<ReflectedModule[]>, job: NamedJob) {
  const typedoc = join(packageFolder("typedoc") as string, "package.json");
  const inputs = [typedoc, ...job.files, ...(job.sources ?? [])];
  const key = ["typedoc", job.scope, inputs.map((file) => sha256(readFileSync(file)))];
  const kept = cache.get<{ files: string[]; modules: ReflectedModule[] }>(key);
  if (kept) {
    // Generated files are in another folder in each build.
    const now = (path: string) => job.files[kept.files.indexOf(path)] as string;
    return kept.modules.map((module) => ({ ...module, file: now(module.file) }));
  }
  const modules = await reflect(job);
  cache.set(key, { files: job.files, modules });
  return modules;
}
