import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ownBuild } from "./install-paths.js";

/** Each thread compiles the code anew, which less input than this does not earn back. */
const MIN_BYTES = 2 ** 23;
/** Each thread holds a job in memory, and more than this many wait for the main thread. */
const MAX_THREADS = 4;
/** How many jobs each thread may be ahead of the one whose result is being used. */
const JOBS_AHEAD = 4;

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
  const threads = Array.from({ length: count }, () => {
    // Nearly all that a job allocates is garbage when it ends, and then need never be copied.
    const resourceLimits = { maxYoungGenerationSizeMb: 72 };
    const worker = new Worker(join(import.meta.dirname, `${program}.js`), { resourceLimits });
    const thread = { worker, isGone: false, waiting: [] as ((result?: Result) => void)[] };
    worker.on("message", (result: Result) => thread.waiting.shift()?.(result));
    worker.on("error", () => {});
    worker.on("exit", () => {
      thread.isGone = true;
      for (const resolve of thread.waiting.splice(0)) resolve();
    });
    return thread;
  });
  const start = (job: Job | undefined) =>
    new Promise<Result | undefined>((resolve) => {
      const [thread] = threads
        .filter(({ isGone }) => !isGone)
        .sort((a, b) => a.waiting.length - b.waiting.length);
      if (!job || !thread) return resolve(undefined);
      thread.waiting.push(resolve);
      thread.worker.postMessage(job);
    });
  try {
    const started: Promise<Result | undefined>[] = [];
    for (const job of jobs) {
      started.push(start(job));
      if (started.length > count * JOBS_AHEAD) yield await started.shift();
    }
    while (started.length > 0) yield await started.shift();
  } finally {
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }
}

/** The other side of `tryInThreads`. */
export async function answerJobs<Job>(work: (job: Job) => unknown): Promise<void> {
  const { parentPort } = await import("node:worker_threads");
  let queue = Promise.resolve();
  parentPort?.on("message", (job: Job) => {
    queue = queue
      .then(() => work(job))
      .catch(() => undefined)
      .then((result) => parentPort.postMessage(result));
  });
}
