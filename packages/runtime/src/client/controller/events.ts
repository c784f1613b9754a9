import type { StoredObject } from "../collection.js";
import { classFor } from "../discovery.js";
import { isAlreadyExists } from "../errors.js";
import type { Client } from "../resource-types.js";

/** Something that happened to an object, as `kubectl describe` shows it. */
export interface NewEvent {
  /** The default is `Normal`. */
  type?: "Normal" | "Warning";
  /** One word in UpperCamelCase. */
  reason: string;
  message: string;
}

/** Leaves room for the hash within the 253 characters of a name. */
const LONGEST_PREFIX = 200;

/** Stores an event. Its name follows from its content, so a repeat only raises its count. */
export async function recordEvent(
  client: Client,
  component: string,
  { apiVersion, kind, metadata }: StoredObject,
  { type = "Normal", reason, message }: NewEvent,
): Promise<void> {
  const Event = classFor({
    apiVersion: "v1",
    kind: "Event",
    plural: "events",
    scope: "Namespaced",
    subresources: [],
  });
  // The server takes the events of a cluster-scoped object only in this namespace.
  const events = client.resource(Event, { namespace: metadata.namespace || "default" });
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  const id = hash
    .update(JSON.stringify([metadata.uid, component, type, reason, message]))
    .digest("hex");
  const name = `${metadata.name.slice(0, LONGEST_PREFIX)}.${id.slice(0, 16)}`;
  const now = new Date().toISOString();
  const { namespace, uid } = metadata;
  const involvedObject = { apiVersion, kind, name: metadata.name, namespace, uid };
  const content = { type, reason, message, involvedObject, source: { component } };
  try {
    await events.create({
      metadata: { name },
      ...content,
      count: 1,
      firstTimestamp: now,
      lastTimestamp: now,
    });
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
    await events.update(name, (event) => ({
      ...event,
      count: Number(event.count) + 1,
      lastTimestamp: now,
    }));
  }
}
