import { backoff, joinSignals, onAbort, pause } from "../../internal-http.js";
import { decode } from "../../v1.js";
import { keyOf, type StoredObject } from "../collection.js";
import { isAbsent, isConflict, isTemporary, messageOf } from "../errors.js";
import { type Fence, withFence } from "../fence.js";
import type { OwnerReference } from "../owners.js";
import type { AnyKind, Client, ResourceClass } from "../resource-types.js";
import { type NewEvent, recordEvent } from "./events.js";
import { Lease } from "./lease.js";
import { WorkQueue } from "./queue.js";
import type { ControllerOptions } from "./types.js";

type Options = ControllerOptions<AnyKind> & { onError: (error: unknown, key?: string) => void };

const DEFAULT_CONCURRENCY = 4;

/**
 * Reconciles each object of a kind at the start, and again whenever it or an object that it owns
 * changes. One object is never reconciled twice at once. If a Lease is lost, the client's calls
 * inside `reconcile` are ended, and the controller waits for its next turn.
 *
 * @returns resolves when the signal has stopped it, and rejects if it may not list its kinds
 *
 * @example
 * ```ts
 * await controller(client, V1Website, { owns: [V1Deployment], lease: "shop/operator", reconcile });
 * ```
 */
export async function controller<M extends ResourceClass>(
  client: Client,
  model: M,
  given: ControllerOptions<M>,
): Promise<void> {
  const Kind = model as unknown as AnyKind;
  const options = { ...given, onError: given.onError ?? print } as unknown as Options;
  if (typeof options.reconcile !== "function") throw new TypeError("reconcile must be a function");
  if (!((options.concurrency ?? 1) >= 1)) throw new TypeError("concurrency must be at least 1");
  const { signal = new AbortController().signal, onError } = options;
  const lease = options.lease === undefined ? undefined : new Lease(client, options.lease, onError);

  await checkAccess(client, Kind, options);
  const act = (fence?: Fence) => runTerm(client, Kind, options, fence);
  try {
    for (let terms = 0; !signal.aborted; terms++) {
      await (lease ? lease.hold(signal, act) : act());
      await pause(backoff(terms, 2_000), signal).catch(() => {});
    }
  } finally {
    await lease?.release();
  }
}

function print(error: unknown, key?: string): void {
  // An error with a code is the server's or the network's. Any other may be a bug to find.
  const stack = key && error instanceof Error && !("code" in error) && error.stack;
  console.error(key ? `${key}: ${stack || messageOf(error)}` : messageOf(error));
}

/** The calls and the list options for the kind, and then for each that it owns. */
function sourcesOf(client: Client, Kind: AnyKind, options: Options) {
  const { namespace, labelSelector, fieldSelector, owns = [] } = options;
  return [Kind, ...(owns as AnyKind[])].map((each, index) => ({
    calls: client.resource(each, index > 0 && each.scope === "Cluster" ? {} : { namespace }),
    selectors: index === 0 ? { labelSelector, fieldSelector } : {},
  }));
}

/** A replica that waits for the Lease should show a missing CRD or permission at once too. */
async function checkAccess(client: Client, Kind: AnyKind, options: Options): Promise<void> {
  const { signal } = options;
  for (const { calls, selectors } of sourcesOf(client, Kind, options)) {
    try {
      await calls.pages({ ...selectors, pageSize: 1, signal }).next();
    } catch (error) {
      if (signal?.aborted) return;
      if (!isTemporary(error)) throw error;
      return options.onError(error);
    }
  }
}

/** Acts until the controller is stopped or the fence closes. Each term starts with fresh caches. */
async function runTerm(client: Client, Kind: AnyKind, options: Options, fence: Fence | undefined) {
  const { onError, concurrency = DEFAULT_CONCURRENCY } = options;
  const { signal, abort, release } = joinSignals([options.signal, fence?.()]);
  const informers = sourcesOf(client, Kind, options).map(({ calls, selectors }) =>
    calls.informer({ ...selectors, signal, onError }),
  );
  const [primary, ...owned] = informers;
  const component = options.name ?? `${Kind.kind.toLowerCase()}-controller`;

  async function work(key: string): Promise<number | undefined> {
    const [name = "", namespace] = key.split("/").reverse();
    const cached = primary?.get(name, { namespace });
    if (!cached || fence?.().aborted) return undefined;
    const events: Promise<void>[] = [];
    const event = (given: NewEvent) => {
      const recorded = recordEvent(client, component, cached, given).catch((error) => {
        if (!fence?.().aborted) onError(error, key);
      });
      events.push(recorded);
      return recorded;
    };
    const copy = decode(Kind, cached) as typeof cached;
    try {
      const context = { client, signal, event };
      return (await withFence(fence, () => options.reconcile(copy, context)))?.requeueAfter;
    } finally {
      await Promise.all(events);
    }
  }

  const queue = new WorkQueue(concurrency, work, (error, key, earlier) => {
    // The cache is often a moment behind, and the next attempt mends that.
    const isRoutine = earlier === 0 && (isConflict(error) || isAbsent(error));
    const wasStopped = signal.aborted && [error, (error as Error)?.cause].includes(signal.reason);
    if (!isRoutine && !wasStopped) onError(error, key);
  });
  primary?.subscribe(({ object }) => queue.add(keyOf(object.metadata)));
  for (const informer of owned) {
    informer.subscribe(({ object, previous }) => {
      for (const key of [object, previous].flatMap((each) => ownersOf(each, Kind))) queue.add(key);
    });
  }

  // An informer that gives up has told onError why, and the next term tries again.
  Promise.all(informers.map(({ ready }) => ready)).then(() => queue.open(), abort);
  await new Promise((resolve) => onAbort(signal, resolve));
  release();
  await Promise.all([queue.close(), ...informers.map((informer) => informer.stop())]);
}

/** The keys of an object's owners of one kind, in any version of it. */
function ownersOf(object: StoredObject | undefined, Kind: AnyKind): string[] {
  const groupOf = (apiVersion: string) => apiVersion.replace(/[^/]*$/, "");
  const { ownerReferences }: { name?: string; ownerReferences?: OwnerReference[] } =
    object?.metadata ?? {};
  const namespace = Kind.scope === "Namespaced" ? object?.metadata.namespace : undefined;
  if (Kind.scope === "Namespaced" && !namespace) return [];
  return (ownerReferences ?? [])
    .filter(
      ({ apiVersion, kind }) =>
        kind === Kind.kind && groupOf(apiVersion) === groupOf(Kind.apiVersion),
    )
    .map(({ name }) => keyOf({ name, namespace }));
}
