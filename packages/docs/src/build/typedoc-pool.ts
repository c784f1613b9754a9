import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { ReflectedModule, ReflectionJob } from "../content/reference/reflected";

const WORKER = fileURLToPath(new URL("typedoc-worker.mjs", import.meta.url));
/** Each takes most of a gigabyte. */
const MAX_WORKERS = 3;

export interface NamedJob extends ReflectionJob {
  title: string;
  /** Other declarations that the result depends on. */
  sources?: string[];
}

/** Runs TypeDoc for each job whose declarations changed since its result was kept in `cache`. */
export async function reflectAll(
  jobs: NamedJob[],
  cache: string,
  report: (text: string) => void,
): Promise<ReflectedModule[]> {
  const results: ReflectedModule[][] = [];
  const waiting = jobs.entries();
  const work = async () => {
    for (const [index, job] of waiting) results[index] = await reflectOne(job, cache, report);
  };
  await Promise.all(Array.from({ length: Math.min(MAX_WORKERS, availableParallelism()) }, work));
  return results.flat();
}

async function reflectOne(job: NamedJob, cache: string, report: (text: string) => void) {
  const output = join(cache, `${encodeURIComponent(job.title)}.json`);
  const hash = createHash("sha256").update(JSON.stringify(job));
  for (const file of [WORKER, ...job.files, ...(job.sources ?? [])]) {
    hash.update(readFileSync(file));
  }
  const key = hash.digest("hex");
  const kept = read(output);
  if (kept?.key === key) return kept.modules;

  report(`TypeDoc reads ${job.title}`);
  mkdirSync(dirname(output), { recursive: true });
  const running = promisify(execFile)(process.execPath, [WORKER]);
  running.child.stdin?.end(JSON.stringify({ job, key, output }));
  await running;
  return (JSON.parse(readFileSync(output, "utf8")) as Result).modules;
}

interface Result {
  key: string;
  modules: ReflectedModule[];
}

function read(file: string): Result | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    // Missing, or cut short by an interrupted build.
    return undefined;
  }
}
