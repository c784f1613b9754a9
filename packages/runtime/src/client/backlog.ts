import { keyOf, type StoredObject } from "./collection.js";
import type { WatchEvent } from "./options.js";

type Event = WatchEvent<StoredObject>;

/** How many events may wait, beyond twice as many as the last merge left. */
const ALLOWANCE = 100;

/** The events that a loop has yet to take. It grows with the objects, and not with their changes. */
export class Backlog {
  #events: (Event | undefined)[] = [];
  #taken = 0;
  #limit = ALLOWANCE;

  add(event: Event): void {
    if (this.#events.push(event) - this.#taken <= this.#limit) return;
    this.#events = merged(this.#events.slice(this.#taken) as Event[]);
    this.#taken = 0;
    this.#limit = ALLOWANCE + 2 * this.#events.length;
  }

  take(): Event | undefined {
    const event = this.#events[this.#taken];
    if (!event) return undefined;
    this.#events[this.#taken++] = undefined;
    if (this.#taken * 2 >= this.#events.length) {
      this.#events = this.#events.slice(this.#taken);
      this.#taken = 0;
    }
    return event;
  }
}

/** The fewest events that lead from the same state to the same state. */
function merged(events: Event[]): Event[] {
  const byObject = new Map<string, Event>();
  for (const event of events) {
    const { metadata } = event.object;
    const id = `${keyOf(metadata)} ${metadata.uid}`;
    const first = byObject.get(id);
    if (first?.type === "ADDED" && event.type === "DELETED") byObject.delete(id);
    else if (!first || event.type === "DELETED") byObject.set(id, event);
    else if (first.type !== "DELETED") byObject.set(id, { ...first, object: event.object });
    // It left a selector and came back.
    else byObject.set(id, { type: "MODIFIED", object: event.object, previous: first.object });
  }
  return [...byObject.values()];
}
