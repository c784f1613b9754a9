import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { ownBuild } from "./install-paths.js";

/** Each thread compiles the code anew, which less input than this does not earn back. */
const MIN_BYTES = 2 ** 23;
/** Each thread holds a job in memory, and more than this many wait for the main thread. */
const MAX_THREADS = 4;
/** How many results may wait for a long job before them. */
const JOBS_AHEAD = 48;

/**
 * Gives each job's result in order, from other threads if there is enough work. A job that was not
 * done there, or failed, gives nothing. The caller then does it itself, and so meets any fault.
 *
 * @param program the name of a program in the built command that calls `answerJobs`
 * @param bytes how much input the jobs have together
 */
export async function* tryInThreads<Job, Result>(
  program: string,
  jobs: (Job | undefined)[],
  bytes: number,
): AsyncGenerator<Result | undefined> {
  const count = Math.min(availableParallelism(), MAX_THREADS, jobs.filter(Boolean).length);
  if (count < 2 || bytes < MIN_BYTES || ownBuild() === undefined) {
    yield* jobs.map(() => undefined);
    return;
  }
  const { Worker } = await import("node:worker_threads");
  const idle: Thread[] = [];
  const queue: ((thread: Thread) => void)[] = [];
  // A thread takes one job at a time, so that no job waits behind a long one.
  const release = (thread: Thread) => {
    const next = queue.shift();
    if (next) next(thread);
    else idle.push(thread);
  };
  const workers = Array.from({ length: count }, () => {
    // Nearly all that a job allocates is garbage when it ends, and then need never be copied.
    const resourceLimits = { maxYoungGenerationSizeMb: 72 };
    return new Worker(join(import.meta.dirname, `${program}.js`), { resourceLimits });
  });
  idle.push(...workers.map(threadOf));
  const start = async (job: Job | undefined) => {
    if (!job) return undefined;
    const thread = idle.pop() ?? (await new Promise<Thread>((resolve) => queue.push(resolve)));
    const result = await thread(job);
    release(thread);
    return result as Result | undefined;
  };
  try {
    const started: Promise<Result | undefined>[] = [];
    for (const job of jobs) {
      started.push(start(job));
      if (started.length > JOBS_AHEAD) yield await started.shift();
    }
    while (started.length > 0) yield await started.shift();
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** Does one job. Once its worker has ended, it gives nothing. */
type Thread = (job: unknown) => Promise<unknown>;

function threadOf(worker: Worker): Thread {
  let answer: (result?: unknown) => void = () => {};
  let isGone = false;
  worker.on("message", (result) => answer(result));
  worker.on("error", () => {});
  worker.on("exit", () => {
    isGone = true;
    answer();
  });
  return (job) =>
    new Promise((resolve) => {
      answer = resolve;
      if (isGone) answer();
      else worker.postMessage(job);
    });
}

/**
 * The other side of `tryInThreads`.
 *
 * @param buffersOf the memory in a result that is handed over, and not copied
 */
export async function answerJobs<Job, Result>(
  work: (job: Job) => Result | Promise<Result>,
  buffersOf?: (result: Result) => ArrayBuffer[],
): Promise<void> {
  const { parentPort } = await import("node:worker_threads");
  parentPort?.on("message", async (job: Job) => {
    try {
      const result = await work(job);
      parentPort.postMessage(result, buffersOf?.(result));
    } catch {
      parentPort.postMessage(undefined);
    }
  });
}
