import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { setOwn } from "../own.js";
import {
  type DuplicateKey,
  type PathStep,
  type Position,
  type YamlDocument,
  YamlError,
} from "./document.js";
import { parseLeniently } from "./indentation.js";
import { offsetOf } from "./positions.js";
import { resolvePlain } from "./scalars.js";

/** How deep values may nest. */
const MAX_YAML_DEPTH = 500;
/** How many values the aliases in one text may stand for, in all. */
const MAX_ALIAS_VALUES = 2_000_000;

/**
 * Reads any YAML with the full parser.
 *
 * @throws {@link YamlError} when the text is not YAML, or is past the limits on nesting and aliases
 */
export function composeDocuments(source: string): YamlDocument[] {
  const { text, events, positionOf } = parseLeniently(source, MAX_YAML_DEPTH);
  return new Composer(text, events, positionOf).documents();
}

/** Builds values from the parser's events, as kubectl would, and finds paths among them. */
class Composer {
  private next = 0;
  private aliasValues = 0;
  private aliasDepth = 0;
  private duplicates: DuplicateKey[] = [];
  private readonly path: PathStep[] = [];
  /** The event that each anchor marks, and the one that each alias repeats. */
  private readonly anchors = new Map<string, number>();
  private readonly targets = new Map<number, number>();

  constructor(
    private readonly text: string,
    private readonly events: Event[],
    private readonly positionOf: (offset: number) => Position,
  ) {}

  /** The documents that hold something. */
  documents(): YamlDocument[] {
    const documents: YamlDocument[] = [];
    while (this.next < this.events.length) {
      const root = ++this.next;
      this.anchors.clear();
      this.duplicates = [];
      const value = this.at(root).type === EVENT_ID.POP ? null : this.value();
      this.next++;
      const locate = (path: readonly PathStep[]) => this.locate(root, path);
      if (value !== null) documents.push({ value, locate, duplicates: this.duplicates });
    }
    return documents;
  }

  private at(index: number): Event {
    return this.events[index] as Event;
  }

  private fail(reason: string, index: number): never {
    throw new YamlError(reason, this.positionOf(Math.max(0, offsetOf(this.at(index)))));
  }

  private value(): unknown {
    const index = this.next++;
    const event = this.at(index);
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return null;
    if (this.aliasDepth > 0 && ++this.aliasValues > MAX_ALIAS_VALUES) {
      this.fail(`aliases expand to more than ${MAX_ALIAS_VALUES} values`, index);
    }
    if (this.path.length + this.aliasDepth > MAX_YAML_DEPTH) {
      this.fail(`values are nested more than ${MAX_YAML_DEPTH} levels deep`, index);
    }
    if (event.anchorStart >= 0 && this.aliasDepth === 0) {
      const name = this.text.slice(event.anchorStart, event.anchorEnd);
      if (event.type !== EVENT_ID.ALIAS) this.anchors.set(name, index);
      else this.targets.set(index, this.anchors.get(name) ?? this.fail("unknown alias", index));
    }
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event, index);
    if (event.type === EVENT_ID.SEQUENCE) return this.sequence();
    if (event.type === EVENT_ID.MAPPING) return this.mapping();

    // An alias is built again, so that no two places in the result share an object.
    this.next = this.targets.get(index) as number;
    this.aliasDepth++;
    const value = this.value();
    this.aliasDepth--;
    this.next = index + 1;
    return value;
  }

  private scalar(event: ScalarEvent, index: number): unknown {
    const text = event.valueStart < 0 ? "" : getScalarValue(this.text, event);
    const tag = event.tagStart < 0 ? "" : this.text.slice(event.tagStart, event.tagEnd);
    if (tag === "!!binary") return this.binary(text, index);
    const resolves = tag
      ? /^!!(int|float|bool|null)$/.test(tag)
      : event.style === SCALAR_STYLE.PLAIN;
    const value = resolves ? resolvePlain(text) : text;
    if (typeof value === "number" && !Number.isFinite(value)) {
      this.fail("JSON has no infinity and no NaN; put the value in quotes", index);
    }
    return value;
  }

  private binary(text: string, index: number): string {
    try {
      const bytes = Array.from(
        atob(text),
        (c) => `%${c.charCodeAt(0).toString(16).padStart(2, "0")}`,
      );
      return decodeURIComponent(bytes.join(""));
    } catch {
      return this.fail("a !!binary value must be UTF-8 text in base64", index);
    }
  }

  private sequence(): unknown[] {
    const items: unknown[] = [];
    while (this.at(this.next).type !== EVENT_ID.POP) {
      this.path.push(items.length);
      items.push(this.value());
      this.path.pop();
    }
    this.next++;
    return items;
  }

  private mapping(): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    let merged: Set<string> | undefined;
    while (this.at(this.next).type !== EVENT_ID.POP) {
      const index = this.next;
      const key = this.key();
      this.path.push(key);
      const value = this.value();
      if (key === "<<" && (this.at(index) as ScalarEvent).style === SCALAR_STYLE.PLAIN) {
        merged ??= new Set();
        // As in kubectl, a merge overrides the keys before it, and an earlier source a later one.
        for (const source of Array.isArray(value) ? value.reverse() : [value]) {
          if (typeof source !== "object" || source === null || Array.isArray(source)) {
            this.fail("a merge key takes a mapping or a list of mappings", index);
          }
          for (const [name, member] of Object.entries(source)) {
            setOwn(object, name, member);
            merged.add(name);
          }
        }
      } else {
        if (Object.hasOwn(object, key) && !merged?.delete(key) && this.aliasDepth === 0) {
          this.duplicates.push({
            path: [...this.path],
            ...this.positionOf(offsetOf(this.at(index))),
          });
        }
        setOwn(object, key, value);
      }
      this.path.pop();
    }
    this.next++;
    return object;
  }

  private key(): string {
    const index = this.next;
    const key = this.value();
    if (typeof key === "object") this.fail("a key must be a string, a number or a boolean", index);
    return String(key);
  }

  private locate(root: number, path: readonly PathStep[]): Position {
    let [node, offset] = [root, offsetOf(this.at(root))];
    for (const step of path) {
      const child = this.child(this.targets.get(node) ?? node, step);
      if (!child) break;
      node = child.value;
      if (offsetOf(this.at(child.start)) >= 0) offset = offsetOf(this.at(child.start));
    }
    return this.positionOf(Math.max(0, offset));
  }

  /** The events at which a collection's member, and its value, start. */
  private child(node: number, step: PathStep): { start: number; value: number } | undefined {
    const { type } = this.at(node);
    if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return undefined;
    let found: { start: number; value: number } | undefined;
    for (let start = node + 1, item = 0; this.at(start).type !== EVENT_ID.POP; item++) {
      const key = this.at(start);
      const value = type === EVENT_ID.MAPPING ? this.end(start) : start;
      if (type === EVENT_ID.SEQUENCE) {
        if (item === step) return { start, value };
      } else if (key.type === EVENT_ID.SCALAR && String(this.scalar(key, start)) === step) {
        found = { start, value };
      }
      start = this.end(value);
    }
    return found;
  }

  private ends: Int32Array | undefined;

  /** The event after a node. */
  private end(node: number): number {
    if (!this.ends) {
      const ends = new Int32Array(this.events.length);
      const open: number[] = [];
      this.events.forEach(({ type }, index) => {
        if (type === EVENT_ID.POP) ends[open.pop() as number] = index + 1;
        else if (type === EVENT_ID.SCALAR || type === EVENT_ID.ALIAS) ends[index] = index + 1;
        else open.push(index);
      });
      this.ends = ends;
    }
    return this.ends[node] as number;
  }
}
