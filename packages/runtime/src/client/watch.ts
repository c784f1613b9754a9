import { backoff, LONGEST_RETRY_DELAY, pause } from "../internal-http.js";
import { CodecError } from "../v1.js";
import { type Collection, keyOf, type StoredObject, selectorQuery } from "./collection.js";
import { ApiError, isApiError, isExpired, isTemporary, type Status, warn } from "./errors.js";
import { currentFence } from "./fence.js";
import { linesOf } from "./lines.js";
import type { WatchEvent, WatchOptions } from "./options.js";
import { describe, parseAnswer } from "./transport.js";

type Event = WatchEvent<StoredObject>;

type WireEvent =
  { type: Event["type"] | "BOOKMARK"; object: StoredObject } | { type: "ERROR"; object: Status };

/**
 * HTTP/1.1 has no ping, so the server is asked to end each watch after about this many milliseconds.
 * A connection that stays silent for half as long again is dead, whatever stands in between.
 */
const LONGEST_WATCH = 30_000;

/**
 * Follows a collection until the signal is aborted, and yields its changes in batches. Each list
 * gives one batch, even if that is empty.
 *
 * Until the server has first answered, an error that waiting will not mend is thrown, and so is any
 * that outlasts the client's `retries` or `timeout`. After that only the 405 of a kind without
 * watches is: a server that restarts may answer 401, 403 or 404 for a moment.
 *
 * @param known the objects by key, which is brought up to date before each batch is yielded
 * @param options with `strict`, an object that does not fit its class is thrown, and not left out
 */
export async function* watchChanges(
  collection: Collection,
  known: Map<string, StoredObject>,
  options: WatchOptions & { strict?: boolean },
): AsyncGenerator<Event[], void> {
  const { signal, onError = warn } = options;
  const { retries, timeout } = collection.transport;
  const lifetime = Math.max(Math.min(LONGEST_WATCH, timeout), 2_000);
  const startedAt = performance.now();
  const path = collection.path(options.namespace);
  const selectors = selectorQuery(options);
  let resourceVersion = options.resourceVersion || undefined;
  let answered = false;
  let failures = 0;
  let errorsInRow = 0;

  /** One object that does not fit its class must not stop the news of all others. */
  const read = (json: StoredObject) => {
    try {
      return collection.decode(json);
    } catch (error) {
      if (options.strict) throw error;
      onError(error);
      return known.get(keyOf(json.metadata));
    }
  };

  while (!signal?.aborted) {
    let openedAt: number | undefined;
    try {
      if (resourceVersion === undefined) {
        const { items, metadata } = await collection.list(options, read);
        resourceVersion = metadata.resourceVersion;
        answered = true;
        yield recordList(known, items);
      }
      const timeoutSeconds = Math.ceil((lifetime / 1000) * (1 - Math.random() / 5));
      const query = { ...selectors, watch: true, allowWatchBookmarks: true, timeoutSeconds };
      const request = {
        method: "GET",
        path,
        query: { ...query, resourceVersion },
        signal,
        timeout: lifetime / 2,
        bodyTimeout: timeoutSeconds * 1000 + lifetime / 2,
      } as const;
      const body = collection.transport.stream(request, () => {
        answered = true;
        openedAt = performance.now();
        errorsInRow = 0;
      });
      for await (const lines of linesOf(body)) {
        const events: Event[] = [];
        try {
          for (const line of lines) {
            if (line.trim() === "") continue;
            const { type, object: json } = parseAnswer(line, request) as WireEvent;
            if (type === "ERROR") throw new ApiError(json, describe(request));
            const { resourceVersion: reached } = json.metadata;
            if (reached !== resourceVersion) failures = 0;
            resourceVersion = reached;
            if (type === "BOOKMARK") continue;
            const object = read(json);
            if (object) events.push(...record(known, type, object));
          }
        } finally {
          // The next request starts after these, so they must be told even if a later line fails.
          if (events.length > 0) yield events;
        }
      }
    } catch (error) {
      if (signal?.aborted) return;
      currentFence()?.throwIfAborted();
      if (options.strict && error instanceof CodecError) throw error;
      const unwatchable = isApiError(error) && error.code === 405;
      const tooLong = failures >= retries || performance.now() - startedAt >= timeout;
      if (unwatchable || (!answered && (tooLong || !isTemporary(error)))) throw error;
      if (isExpired(error)) resourceVersion = undefined;
      // One lost connection is routine, and an outage needs only one warning.
      else if (options.onError || !isTemporary(error) || ++errorsInRow === 2) onError(error);
    }
    // A connection that lasted was sound, even if it brought nothing.
    if (openedAt !== undefined && performance.now() - openedAt > lifetime / 3) failures = 0;
    await pause(backoff(failures++, answered ? undefined : LONGEST_RETRY_DELAY), signal).catch(
      () => {},
    );
  }
}

/** Notes one change, and gives the events that tell of it. */
function record(
  known: Map<string, StoredObject>,
  type: Event["type"],
  object: StoredObject,
): Event[] {
  const key = keyOf(object.metadata);
  if (type === "DELETED") {
    known.delete(key);
    return [{ type, object }];
  }
  const previous = known.get(key);
  if (previous === object) return [];
  known.set(key, object);
  if (!previous) return [{ type, object }];
  if (previous.metadata.uid === object.metadata.uid)
    return [{ type: "MODIFIED", object, previous }];
  // It was deleted and made again while nobody watched.
  return [
    { type: "DELETED", object: previous },
    { type: "ADDED", object },
  ];
}

/** Makes what is known equal to a list, and gives the changes that were missed. */
function recordList(known: Map<string, StoredObject>, items: StoredObject[]): Event[] {
  const listed = new Set(items.map((item) => keyOf(item.metadata)));
  const gone = [...known].filter(([key]) => !listed.has(key));
  const changed = items.filter(({ metadata }) => {
    const before = known.get(keyOf(metadata))?.metadata;
    return (
      !before || before.resourceVersion !== metadata.resourceVersion || before.uid !== metadata.uid
    );
  });
  return [
    ...gone.flatMap(([, object]) => record(known, "DELETED", object)),
    ...changed.flatMap((object) => record(known, "ADDED", object)),
  ];
}
