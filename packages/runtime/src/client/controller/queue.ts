import { backoff, startTimer } from "../../internal-http.js";

const LONGEST_BACKOFF = 5 * 60_000;

/** Does the work for a key, and may give the milliseconds after which to do it again. */
type Work = (key: string) => Promise<number | undefined>;

/** Keys that wait for work. Each waits only once, and is never worked on twice at the same time. */
export class WorkQueue {
  readonly #waiting = new Set<string>();
  readonly #running = new Map<string, Promise<void>>();
  /** The keys that were added while they ran. */
  readonly #again = new Set<string>();
  readonly #timers = new Map<string, ReturnType<typeof startTimer>>();
  readonly #failures = new Map<string, number>();
  #state: "held" | "open" | "closed" = "held";

  /** @param onFailure is told how many failures came before this one */
  constructor(
    private readonly concurrency: number,
    private readonly work: Work,
    private readonly onFailure: (error: unknown, key: string, earlier: number) => void,
  ) {}

  add(key: string): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    (this.#running.has(key) ? this.#again : this.#waiting).add(key);
    this.#startWaiting();
  }

  open(): void {
    if (this.#state === "held") this.#state = "open";
    this.#startWaiting();
  }

  /** Starts no more work, and waits for that which is under way. */
  async close(): Promise<void> {
    this.#state = "closed";
    await Promise.all(this.#running.values());
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  #startWaiting(): void {
    if (this.#state !== "open") return;
    for (const key of this.#waiting) {
      if (this.#running.size >= this.concurrency) return;
      this.#waiting.delete(key);
      this.#running.set(key, this.#run(key));
    }
  }

  async #run(key: string): Promise<void> {
    // Work that never waits for I/O must still let a Lease be renewed.
    await new Promise((resolve) => setImmediate(resolve));
    // What was added up to here is covered by this run.
    this.#again.delete(key);
    let delay: number | undefined;
    try {
      if (this.#state === "open") delay = await this.work(key);
      this.#failures.delete(key);
    } catch (error) {
      const earlier = this.#failures.get(key) ?? 0;
      this.#failures.set(key, earlier + 1);
      delay = backoff(earlier, LONGEST_BACKOFF);
      this.onFailure(error, key, earlier);
    }
    this.#running.delete(key);
    if (this.#again.delete(key)) this.#waiting.add(key);
    else if (delay !== undefined)
      this.#timers.set(
        key,
        startTimer(() => this.add(key), delay),
      );
    this.#startWaiting();
  }
}
