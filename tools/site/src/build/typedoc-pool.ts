import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { ReflectedModule, ReflectionJob } from "../content/reference/reflected";
import { ownFile } from "./own-files";
import { packageFolder } from "./requirements";
import { TypeDocProcess, WORKER } from "./typedoc-process";

/** Each takes most of a gigabyte. */
const MAX_WORKERS = 3;

export interface NamedJob extends ReflectionJob {
  title: string;
  /** Other declarations that the result depends on. */
  sources?: string[];
}

/** Runs TypeDoc for each job whose declarations changed since the project in `root` last ran it. */
export async function reflectAll(
  jobs: NamedJob[],
  root: string,
  observer: Observer,
): Promise<ReflectedModule[]> {
  const cache = join(root, "node_modules/.cache/kindsmith");
  const results: ReflectedModule[][] = [];
  const waiting = jobs.entries();
  const work = async () => {
    const typedoc = new TypeDocProcess();
    const reflect = (job: NamedJob) => {
      observer.onProgress?.(`TypeDoc reads ${job.title}`);
      return typedoc.reflect(job);
    };
    try {
      for (const [index, job] of waiting) results[index] = await keptOr(reflect, job, cache);
    } finally {
      typedoc.stop();
    }
  };
  await Promise.all(Array.from({ length: Math.min(MAX_WORKERS, availableParallelism()) }, work));
  return results.flat();
}

interface Kept {
  key: string;
  /** The job's files. Generated ones are in another folder in each build. */
  files: string[];
  modules: ReflectedModule[];
}

async function keptOr(
  reflect: (job: NamedJob) => Promise<ReflectedModule[]>,
  job: NamedJob,
  cache: string,
) {
  const worker = ownFile(WORKER);
  const typedoc = join(packageFolder("typedoc") as string, "package.json");
  const hash = createHash("sha256").update(JSON.stringify(job.scope ?? {}));
  for (const file of [worker, typedoc, ...job.files, ...(job.sources ?? [])]) {
    hash.update(readFileSync(file));
  }
  const key = hash.digest("hex");
  const file = join(cache, `${encodeURIComponent(job.title)}.json`);
  const kept = read(file);
  if (kept?.key === key) {
    const now = (path: string) => job.files[kept.files.indexOf(path)] as string;
    return kept.modules.map((module) => ({ ...module, file: now(module.file) }));
  }

  const modules = await reflect(job);
  keep(file, { key, files: job.files, modules });
  return modules;
}

function read(file: string): Kept | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    // Missing, or cut short by an interrupted build.
    return undefined;
  }
}

function keep(file: string, result: Kept): void {
  try {
    // One level at a time, so that a project without node_modules does not get that folder.
    for (const folder of [dirname(dirname(file)), dirname(file)]) {
      if (!existsSync(folder)) mkdirSync(folder);
    }
    writeFileSync(file, JSON.stringify(result));
  } catch {
    // The next build then runs TypeDoc again.
  }
}
