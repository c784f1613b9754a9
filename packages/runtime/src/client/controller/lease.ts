import { joinSignals, pause, Silence, startTimer } from "../../internal-http.js";
import { classFor } from "../discovery.js";
import { isAlreadyExists, isApiError, isConflict } from "../errors.js";
import type { Fence } from "../fence.js";
import type { AnyKind, Client, Resource } from "../resource-types.js";

/** A Lease that replicas take turns to hold. */
export interface LeaseOptions {
  namespace: string;
  name: string;
  /** The milliseconds after which others take over from a silent holder. The default is 15,000. */
  duration?: number;
  /** This replica's name, which no other may have. The default is the host's with a random suffix. */
  identity?: string;
}

interface Spec {
  holderIdentity?: string;
  leaseDurationSeconds?: number;
  acquireTime?: string;
  leaseTransitions?: number;
}

/**
 * Elects one replica by client-go's protocol. No replica trusts another's clock: the holder stops two
 * thirds of the duration after it began its last renewal, and the others wait for all of it after
 * they saw that renewal.
 */
export class Lease {
  readonly #leases: Resource<AnyKind>;
  readonly #name: string;
  readonly #identity: string;
  readonly #duration: number;
  /** The last version seen, and until when it keeps this replica out. */
  #seen: { version: string; takenUntil: number } | undefined;
  #answered = false;

  constructor(
    client: Client,
    given: string | LeaseOptions,
    private readonly report: (error: unknown) => void,
  ) {
    const { namespace, name, duration = 15_000, identity } = optionsOf(given);
    if (!(duration >= 1000)) throw new TypeError("a Lease's duration is at least 1000 ms");
    const type = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", plural: "leases" };
    this.#leases = client.resource(classFor({ ...type, scope: "Namespaced" }), { namespace });
    this.#name = name;
    this.#duration = duration;
    this.#identity = identity ?? randomIdentity();
  }

  /**
   * Waits for the Lease, and renews it for as long as `work` runs. If the signal comes first, the
   * work is not started.
   */
  async hold(signal: AbortSignal, work: (fence: Fence) => Promise<void>): Promise<void> {
    let deadline: number | undefined;
    while (!signal.aborted && deadline === undefined) {
      const startedAt = performance.now();
      if (await this.#attempt(signal)) deadline = startedAt + this.#duration * (2 / 3);
      else await this.#rest(startedAt, signal);
    }
    if (deadline !== undefined) await this.#keep(deadline, work);
  }

  /** Lets another replica take over at once. */
  async release(): Promise<void> {
    if (!this.#answered) return;
    const { signal, release } = this.#limit(undefined);
    try {
      const lease = await this.#leases.find(this.#name, { signal });
      const spec = lease?.spec as Spec | undefined;
      if (spec?.holderIdentity !== this.#identity) return;
      await this.#leases.replace({ ...lease, spec: { ...spec, holderIdentity: "" } }, { signal });
    } catch (error) {
      this.report(error);
    } finally {
      release();
    }
  }

  async #keep(firstDeadline: number, work: (fence: Fence) => Promise<void>): Promise<void> {
    let deadline = firstDeadline;
    const term = new AbortController();
    const { signal } = term;
    const lose = () => {
      if (signal.aborted) return;
      term.abort(new Error(`this replica has lost the Lease ${this.#name}`));
      this.report(signal.reason);
    };
    // A process that was paused may come to a call before its timer fires.
    const fence = () => {
      if (performance.now() >= deadline) lose();
      return signal;
    };
    let timer = startTimer(lose, deadline - performance.now());
    const renew = async () => {
      for (let startedAt = performance.now(); ; ) {
        await this.#rest(startedAt, signal);
        if (fence().aborted) return;
        startedAt = performance.now();
        const held = await this.#attempt(signal);
        if (held === false) lose();
        if (!held || fence().aborted) continue;
        deadline = startedAt + this.#duration * (2 / 3);
        clearTimeout(timer);
        timer = startTimer(lose, deadline - performance.now());
      }
    };
    const renewing = renew();
    try {
      await work(fence);
    } finally {
      term.abort(new Error("the controller has stopped"));
      clearTimeout(timer);
      await renewing;
    }
  }

  /** Takes or renews the Lease. Gives false if another has it, and undefined if that is unknown. */
  async #attempt(outer: AbortSignal): Promise<boolean | undefined> {
    const { signal, release } = this.#limit(outer);
    try {
      const held = await this.#write(signal);
      this.#answered = true;
      return held;
    } catch (error) {
      if (outer.aborted || isConflict(error) || isAlreadyExists(error)) return undefined;
      // A missing permission or namespace will not pass. Later, a restarting server may say the same.
      if (!this.#answered && isApiError(error) && [403, 404, 422].includes(error.code)) throw error;
      this.report(error);
      return undefined;
    } finally {
      release();
    }
  }

  async #write(signal: AbortSignal): Promise<boolean> {
    const lease = await this.#leases.find(this.#name, { signal });
    const before: Spec = lease?.spec ?? {};
    const isOurs = before.holderIdentity === this.#identity;
    if (lease && lease.metadata.resourceVersion !== this.#seen?.version) {
      const seconds = before.holderIdentity && !isOurs ? (before.leaseDurationSeconds ?? 0) : 0;
      const takenUntil = performance.now() + seconds * 1000;
      this.#seen = { version: lease.metadata.resourceVersion, takenUntil };
    }
    // This also holds for a Lease that was deleted, since its holder may not know yet.
    if (performance.now() < (this.#seen?.takenUntil ?? 0)) return false;

    const now = new Date().toISOString().replace("Z", "000Z");
    const spec = {
      ...before,
      holderIdentity: this.#identity,
      leaseDurationSeconds: Math.ceil(this.#duration / 1000),
      renewTime: now,
      ...(!isOurs && { acquireTime: now, leaseTransitions: (before.leaseTransitions ?? -1) + 1 }),
    };
    if (lease) await this.#leases.replace({ ...lease, spec }, { signal });
    else await this.#leases.create({ metadata: { name: this.#name }, spec }, { signal });
    return true;
  }

  /** A stalled attempt must leave time for another before the holder's deadline. */
  #limit(outer: AbortSignal | undefined) {
    const error = () => new Silence(`the server did not answer for the Lease ${this.#name}`);
    return joinSignals([outer], { milliseconds: this.#duration / 3, error });
  }

  async #rest(since: number, signal: AbortSignal): Promise<void> {
    const period = this.#duration * (2 / 15) * (1 + Math.random() / 5);
    await pause(Math.max(0, since + period - performance.now()), signal).catch(() => {});
  }
}

function optionsOf(lease: string | LeaseOptions): LeaseOptions {
  if (typeof lease !== "string") return lease;
  const [, namespace, name] = /^([^/]+)\/([^/]+)$/.exec(lease) ?? [];
  if (namespace && name) return { namespace, name };
  throw new TypeError(`a lease is given as "namespace/name", not ${JSON.stringify(lease)}`);
}

function randomIdentity(): string {
  const host = process.getBuiltinModule("node:os").hostname();
  return `${host}_${process.getBuiltinModule("node:crypto").randomUUID()}`;
}
