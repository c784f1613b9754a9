import { Worker } from "node:worker_threads";
import type { CustomKinds } from "../catalog.js";
import { NEEDS_CUSTOM_KINDS, type Order } from "./messages.js";

/** A worker, as the main thread sees it. */
export class Thread {
  loadCustom: (() => Promise<CustomKinds>) | undefined;
  private readonly worker: Worker;
  private readonly waiting: { resolve(json: string): void; reject(error: unknown): void }[] = [];
  private failure: unknown;

  constructor(script: string) {
    const fail = (error: unknown) => {
      this.failure = error;
      for (const { reject } of this.waiting.splice(0)) reject(error);
    };
    this.worker = new Worker(script).on("error", fail).on("message", (text: string) => {
      if (text !== NEEDS_CUSTOM_KINDS) this.waiting.shift()?.resolve(text);
      else this.loadCustom?.().then((custom) => this.tell({ custom }), fail);
    });
  }

  tell(order: Order): void {
    this.worker.postMessage(order);
  }

  ask<T>(order: Order): Promise<T> {
    const answer = new Promise<string>((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.push({ resolve, reject });
      this.tell(order);
    }).then((json) => JSON.parse(json) as T);
    // Answers are asked for ahead, and only the first that fails is waited for.
    answer.catch(() => {});
    return answer;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
