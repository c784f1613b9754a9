import { joinSignals } from "../internal-http.js";
import { Backlog } from "./backlog.js";
import { type Collection, keyOf, type StoredObject } from "./collection.js";
import { warn } from "./errors.js";
import { withFence } from "./fence.js";
import type { InformerOptions, InNamespace, WatchEvent } from "./options.js";
import { matchesSelector, type Selector } from "./selectors.js";
import { watchChanges } from "./watch.js";

/**
 * A copy in memory of a collection, kept up to date by a watch. Its objects are shared by all who
 * read them, so change only copies of them.
 *
 * A loop over it gets what `subscribe` does, and ends when the informer stops. If the loop falls far
 * behind, each object's waiting changes are merged into one.
 */
export interface Informer<T, Scope = "Namespaced"> extends AsyncIterable<WatchEvent<T>> {
  /** Resolves when the first list is in the cache. Rejects if the informer stops before that. */
  readonly ready: Promise<void>;
  /** An object from the cache. An informer for all namespaces needs to be told the namespace. */
  get(name: string, options?: InNamespace<Scope>): T | undefined;
  /** The objects in the cache, in no particular order. */
  list(options?: InNamespace<Scope> & { labelSelector?: Selector | undefined }): T[];
  /**
   * Tells of each object in the cache as `ADDED`, and then of every change, once the cache has it.
   * What the listener throws or rejects with goes to `onError`.
   *
   * @returns a function that ends the subscription
   */
  subscribe(listener: (event: WatchEvent<T>) => unknown): () => void;
  /** Ends the watch, as aborting the signal does. The cache keeps what it has. */
  stop(): Promise<void>;
}

type Event = WatchEvent<StoredObject>;

/** An informer may outlive the reconcile that starts it, so no fence holds for it. */
export const startInformer = (collection: Collection, options: InformerOptions) =>
  withFence(undefined, () => runInformer(collection, options));

function runInformer(collection: Collection, options: InformerOptions): Informer<StoredObject> {
  const listeners = new Set<(events: Event[]) => void>();
  const { signal, abort, release } = joinSignals([options.signal]);
  const changes = watchChanges(collection, new Map(), {
    ...options,
    signal,
    resourceVersion: undefined,
  });
  const report = options.onError ?? warn;

  // The watch's own record runs a moment ahead, so a new listener would hear of an object twice.
  const cache = new Map<string, StoredObject>();
  const publish = (events: Event[]) => {
    for (const { type, object } of events) {
      if (type === "DELETED") cache.delete(keyOf(object.metadata));
      else cache.set(keyOf(object.metadata), object);
    }
    for (const listener of [...listeners]) listener(events);
  };

  const ready = changes.next().then((first) => {
    if (first.done) throw signal.reason;
    publish(first.value);
  });
  const finished = ready
    .then(async () => {
      for await (const events of changes) publish(events);
    })
    .finally(release);
  const stopped = finished.catch((error) => {
    if (!signal.aborted) report(error);
  });

  function subscribe(listener: (event: Event) => unknown): () => void {
    const tell = (events: Event[]) => {
      for (const event of events) {
        if (signal.aborted || !listeners.has(tell)) return;
        (async () => listener(event))().catch(report);
      }
    };
    listeners.add(tell);
    tell(Array.from(cache.values(), (object) => ({ type: "ADDED", object })));
    return () => void listeners.delete(tell);
  }

  return {
    ready,
    subscribe,
    get(name, { namespace = options.namespace ?? collection.namespace } = {}) {
      if (collection.namespaced && namespace === undefined) {
        throw new TypeError("this informer covers all namespaces, so get needs a namespace");
      }
      return cache.get(keyOf({ name, namespace }));
    },
    list: ({ namespace, labelSelector = {} } = {}) =>
      [...cache.values()].filter(
        ({ metadata }) =>
          (namespace === undefined || metadata.namespace === namespace) &&
          matchesSelector(labelSelector, metadata.labels),
      ),
    stop() {
      abort();
      return stopped;
    },
    async *[Symbol.asyncIterator]() {
      const backlog = new Backlog();
      let ended = false;
      let wake = () => {};
      const unsubscribe = subscribe((event) => {
        backlog.add(event);
        wake();
      });
      void stopped.then(() => {
        ended = true;
        wake();
      });
      try {
        while (!signal.aborted) {
          const event = backlog.take();
          if (event) yield event;
          else if (ended) break;
          else {
            await new Promise<void>((resolve) => {
              wake = resolve;
            });
          }
        }
        if (!signal.aborted) await finished;
      } finally {
        unsubscribe();
      }
    },
  };
}
