import { joinSignals } from "../internal-http.js";
import type { Collection, StoredObject } from "./collection.js";
import { findCondition } from "./conditions.js";
import type { WaitOptions } from "./options.js";
import { watchChanges } from "./watch.js";

/**
 * Follows one object until a test passes. The test gets `undefined` while there is no such object.
 *
 * @param goal for the error at the end of the time
 */
export async function waitUntil(
  collection: Collection,
  name: string,
  test: (object: StoredObject | undefined) => unknown,
  goal: string,
  options: WaitOptions,
): Promise<StoredObject | undefined> {
  // Without a namespace, the watch would take an object of this name from any.
  collection.objectPath(name, options.namespace);
  const { timeout: milliseconds = collection.transport.timeout, namespace } = options;
  let cause: unknown;
  const error = () => {
    const message = `${collection.kind} ${name} was not ${goal} after ${milliseconds} ms`;
    return Object.assign(new Error(message, { cause }), { name: "TimeoutError" });
  };
  const onError = (survived: unknown) => {
    cause = survived;
  };
  const { signal, release } = joinSignals([options.signal], { milliseconds, error });
  const watching = { namespace, fieldSelector: { "metadata.name": name }, signal, onError };
  const known = new Map<string, StoredObject>();
  try {
    for await (const events of watchChanges(collection, known, { ...watching, strict: true })) {
      const states = events.map(({ type, object }) => (type === "DELETED" ? undefined : object));
      // A list that lacks the object gives no event.
      if (known.size === 0) states.push(undefined);
      for (const state of states) if (await test(state)) return state;
    }
    throw signal.reason;
  } finally {
    release();
  }
}

interface Observed {
  metadata: { generation?: number };
  status?: { observedGeneration?: number; conditions?: { observedGeneration?: number }[] };
}

/** As for `kubectl wait`, a condition counts only if it does not tell of an earlier spec. */
export function isConditionTrue(stored: StoredObject, type: string): boolean {
  const object = stored as Observed;
  const condition: { status?: string; observedGeneration?: number } | undefined = findCondition(
    object,
    type,
  );
  const observed = condition?.observedGeneration ?? object.status?.observedGeneration ?? Infinity;
  return condition?.status === "True" && observed >= (object.metadata.generation ?? 0);
}
