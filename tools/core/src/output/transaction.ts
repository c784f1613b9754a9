import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../input-error.js";
import { sha256 } from "../sha256.js";
import { onFile } from "../sources/io/files.js";
import { type Content, Staging } from "./staging.js";

/**
 * The one way to change users' files. What `work` asks for is staged on the disk at once, and moved
 * into place when it returns: all of it, or after a failure or an interruption none.
 *
 * @example
 * await transact((transaction) => {
 *   transaction.edit(configFile, bytesAsRead, newText);
 *   transaction.write(lockFile, pins);
 * });
 */
export async function transact<T>(work: (transaction: Transaction) => T | Promise<T>): Promise<T> {
  const transaction = new Transaction();
  try {
    const result = await work(transaction);
    await deliverSignals();
    transaction.commit();
    return result;
  } catch (error) {
    transaction.revert();
    throw error;
  } finally {
    await deliverSignals();
    unwatch(transaction);
  }
}

export class Transaction {
  private readonly stagings: Staging[] = [];
  private readonly conditions: (() => void)[] = [];

  /** Gives a file this content, whatever it holds now. It keeps its permissions. */
  write(file: string, content: Content): void {
    const stats = onFile(file, () => lstatSync(file, { throwIfNoEntry: false }));
    if (stats?.isDirectory()) throw new InputError("is a folder, not a file", { file });
    this.stagingOf(file).write(basename(file), content, stats?.isFile() ? stats.mode : undefined);
  }

  /**
   * Changes a file that this run has read, or the file that it links to. The transaction fails if
   * something else changes the file first.
   *
   * @param before its bytes when it was read, or nothing if it was not there
   */
  edit(file: string, before: Uint8Array | undefined, content: Content): void {
    this.write(existsSync(file) ? realpathSync(file) : file, content);
    this.conditions.push(() => {
      const now = existsSync(file) ? onFile(file, () => readFileSync(file)) : undefined;
      if (now && before ? now.equals(before) : now === before) return;
      const cause = "was changed while kindsmith ran, so nothing was written; run it again";
      throw new InputError(cause, { file });
    });
  }

  remove(file: string): void {
    this.stagingOf(file).remove(basename(file));
  }

  /** Stages changes to many files in a folder. `OwnedFolder` decides which may be changed. */
  folder(folder: string, claim?: string): Staging {
    const staging = new Staging(folder, claim);
    this.stagings.push(staging);
    watch(this);
    return staging;
  }

  /** It never waits, so no signal's handler can run in the middle. */
  commit(): void {
    for (const staging of this.stagings) staging.prepare();
    for (const condition of this.conditions) condition();
    for (const staging of this.stagings) staging.commit();
    for (const staging of this.stagings.splice(0)) staging.clean();
  }

  revert(): void {
    for (const staging of this.stagings.splice(0).reverse()) staging.revert();
  }

  private stagingOf(file: string): Staging {
    return this.folder(dirname(file), `-${sha256(basename(file)).slice(0, 8)}`);
  }
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The transactions whose stagings must go if the process ends. */
const watched = new Set<Transaction>();

function watch(transaction: Transaction): void {
  if (watched.size === 0) {
    process.on("exit", revertAll);
    for (const signal of SIGNALS) process.on(signal, onSignal);
  }
  watched.add(transaction);
}

function unwatch(transaction: Transaction): void {
  if (!watched.delete(transaction) || watched.size > 0) return;
  process.off("exit", revertAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function revertAll(): void {
  for (const transaction of watched) {
    transaction.revert();
    unwatch(transaction);
  }
}

function onSignal(signal: NodeJS.Signals): void {
  // A program that listens for the signal decides whether to end.
  if (process.listenerCount(signal) > 1) return;
  revertAll();
  process.kill(process.pid, signal);
}

/** Long work that never waits calls this now and then, so that Ctrl-C takes effect. */
export async function deliverSignals(): Promise<void> {
  // Only a whole turn of the event loop is sure to deliver a signal.
  await setImmediate();
  await setImmediate();
}
