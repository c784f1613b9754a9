import { availableParallelism } from "node:os";
import type { CustomKinds } from "../catalog.js";
import type { FileCheckerOptions, FileReport } from "../file-checker.js";
import type { ManifestFile } from "../files.js";
import { survey } from "../survey.js";
import type { Target } from "../targets.js";
import type { Thread } from "./thread.js";

/** A thread has to load and compile the validator anew, which pays only for this much work. */
const SMALLEST_SHARE = { files: 8000, bytes: 4_000_000 };

const BATCH_FILES = 250;
const BATCH_BYTES = 2 ** 18;
/** How many batches a thread is given ahead of the one whose results are being printed. */
const BATCHES_AHEAD = 4;

interface Batch {
  thread: Thread;
  files: ManifestFile[];
  reports?: Promise<FileReport[]>;
}

/** Shares the reading and checking of ordinary files among the processors, if there is enough of it. */
export class Threads {
  private threads: Thread[] = [];
  /** A file is checked by the thread that has read it. */
  private readonly owners = new Map<string, Thread>();
  /**
   * Files that are not ordinary, but that a thread can check as long as nothing has taken their place.
   * Even a few of them would make the main thread warm up a validator of its own.
   */
  private readonly special = new Set<ManifestFile>();

  /** @param script the built `worker.ts` */
  constructor(
    private readonly script: string,
    private readonly limits = { ...SMALLEST_SHARE, processors: availableParallelism() },
  ) {}

  /** How many have been started. */
  get count(): number {
    return this.threads.length;
  }

  /** Does what `survey` does. */
  async survey(files: ManifestFile[]): Promise<void> {
    if (await this.start(files.length / this.limits.files)) return this.surveyInThreads(files);
    const sizes = survey(files);
    if (!(await this.start(sizes.reduce((a, b) => a + b, 0) / this.limits.bytes))) return;
    let total = 0;
    for (const [index, { file }] of files.entries()) {
      this.owners.set(file, this.threadAt(total / BATCH_BYTES));
      total += sizes[index] ?? 0;
    }
  }

  /**
   * Has the threads check the files that they can.
   *
   * @returns a function to call with each file in turn, which gives its report if a thread has one
   */
  share(
    files: ManifestFile[],
    targets: Target[],
    loadCustom: () => Promise<CustomKinds>,
    { skipKinds, ignoreUnknownKinds, countsValid, old }: FileCheckerOptions,
  ): ((file: ManifestFile) => Promise<FileReport> | undefined) | undefined {
    if (old || this.threads.length === 0) return undefined;
    for (const thread of this.threads) {
      thread.loadCustom = loadCustom;
      thread.tell({ targets, options: { skipKinds, ignoreUnknownKinds, countsValid } });
    }
    const batches = this.batchesOf(files);
    const send = (batch: Batch) => {
      const check = batch.files.map(({ file, foundIn }) => ({ file, foundIn }));
      batch.reports = batch.thread.ask({ check });
    };
    const ahead = BATCHES_AHEAD * this.threads.length;
    for (const batch of batches.slice(0, ahead)) send(batch);
    let next = 0;
    return (file) => {
      const [batch, index] = [batches[0], next];
      if (batch?.files[index] !== file) return undefined;
      if (++next === batch.files.length) {
        next = 0;
        if (batches[ahead]) send(batches[ahead]);
        batches.shift();
      }
      return batch.reports?.then((reports) => reports[index] as FileReport);
    };
  }

  async stop(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }

  private async start(wanted: number): Promise<boolean> {
    const length = Math.min(this.limits.processors, Math.floor(wanted));
    if (length < 2) return false;
    const { Thread } = await import("./thread.js");
    this.threads = Array.from({ length }, () => new Thread(this.script));
    return true;
  }

  private threadAt(turn: number): Thread {
    return this.threads[Math.floor(turn) % this.threads.length] as Thread;
  }

  private async surveyInThreads(files: ManifestFile[]): Promise<void> {
    const work = this.threads.map(async (thread) => {
      const own = files.filter((_, index) => this.threadAt(index / BATCH_FILES) === thread);
      const sizes = await thread.ask<number[]>({ survey: own.map(({ file }) => file) });
      for (const [index, file] of own.entries()) {
        file.isOrdinary = Boolean(sizes[index]);
        if (!file.isOrdinary && file.foundIn !== undefined) this.special.add(file);
        this.owners.set(file.file, thread);
      }
    });
    await Promise.all(work);
  }

  private batchesOf(files: ManifestFile[]): Batch[] {
    const batches: Batch[] = [];
    for (const file of files) {
      const isOnDisk = file.isOrdinary || this.special.has(file);
      const isPlain =
        isOnDisk && !file.skip && !file.isForKustomize && !file.isPartial && !file.variables;
      const thread = isPlain && this.owners.get(file.file);
      if (!thread) continue;
      const last = batches.at(-1);
      if (last?.thread === thread && last.files.length < BATCH_FILES) last.files.push(file);
      else batches.push({ thread, files: [file] });
    }
    return batches;
  }
}
