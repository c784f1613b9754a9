import { setOwn } from "../own.js";
import type { PathStep } from "../path.js";
import type { Cursor } from "./cursor.js";
import type { DuplicateKey } from "./document.js";
import { integerIn, isNumeric, numberAsKey, resolvePlain } from "./scalars.js";
import { resolveTagged } from "./tags.js";

/** How deep values may nest. */
const MAX_DEPTH = 500;
/** How many values, and how many characters, the aliases in one text may stand for in all. */
const MAX_ALIAS_VALUES = 2_000_000;
const MAX_ALIAS_CHARACTERS = 50_000_000;

export type Mapping = Record<string, unknown>;

/** The key `<<`, which brings another mapping's members into this one. */
export const MERGE = Symbol("merge");
export type Key = string | typeof MERGE;

/** What the aliases of one text have stood for so far. */
export interface AliasTotals {
  values: number;
  characters: number;
}

/** A named value. It has none until the value's text has ended. */
export interface Anchor {
  value?: unknown;
  integer?: bigint;
}

/** Where the members of each list and mapping start. */
export type MemberOffsets = Map<unknown, Map<PathStep, number>>;

/** Makes one document's values from its scalars, keys and aliases, as kubectl does. */
export class Values {
  readonly duplicates: DuplicateKey[] = [];
  readonly offsets: MemberOffsets = new Map();
  /** The path of the value that is being read. */
  readonly path: PathStep[] = [];
  private depth = 0;
  private anchors: Map<string, Anchor> | undefined;
  /** The keys that merges gave each mapping, which it may set again without repeating itself. */
  private merged: Map<Mapping, Set<string>> | undefined;
  // What a key needs to know of the value that was made last.
  private lastInteger: string | bigint | undefined;
  private lastWasMergeKey = false;
  private lastAliasedList: unknown;

  /** @param locatesAll whether to keep every member's offset, or only those of a List's items */
  constructor(
    private readonly cursor: Cursor,
    private readonly aliasTotals: AliasTotals,
    private readonly locatesAll: boolean,
  ) {}

  enterCollection(): void {
    if (++this.depth > MAX_DEPTH) this.failTooDeep(this.cursor.at);
  }

  leaveCollection(): void {
    this.depth--;
  }

  scalar(text: string, plain: boolean, tag: string | undefined, start: number): unknown {
    const value = tag ? resolveTagged(tag, text) : plain ? resolvePlain(text) : text;
    this.lastWasMergeKey = value === "<<" && (tag ? tag === "!" || tag === "!!merge" : plain);
    if (typeof value === "string") return value;
    if (value === undefined) {
      const what = tag === "!!binary" ? "UTF-8 text in base64" : "what its tag says";
      this.cursor.fail(`this ${tag} value is not ${what}`, start);
    }
    if (typeof value === "number" && !Number.isFinite(value)) {
      this.cursor.fail("JSON has no infinity and no NaN; put the value in quotes", start);
    }
    this.lastInteger = tag === "!!float" ? undefined : text;
    return value;
  }

  /** The value that was made last, as a key. */
  key(value: unknown, start: number): Key {
    if (typeof value === "string") return this.lastWasMergeKey ? MERGE : value;
    if (typeof value === "boolean") return String(value);
    if (!isNumeric(value)) {
      this.cursor.fail("a key must be a string, a number or a boolean", start);
    }
    return (
      numberAsKey(Number(value), this.integer()) ??
      this.cursor.fail("this number is too large for a key; put it in quotes", start)
    );
  }

  addItem(list: unknown[], value: unknown, start: number): void {
    const inList = this.depth === 2 && this.path[0] === "items";
    if (this.locatesAll || inList) this.remember(list, list.length, start);
    list.push(value);
  }

  addMember(mapping: Mapping, key: Key, value: unknown, start: number): void {
    if (key === MERGE) {
      this.merge(mapping, value, start);
      return;
    }
    if (Object.hasOwn(mapping, key) && !this.merged?.get(mapping)?.delete(key)) {
      this.duplicates.push({ path: [...this.path, key], ...this.cursor.positionOf(start) });
    }
    setOwn(mapping, key, value);
    if (this.locatesAll) this.remember(mapping, key, start);
  }

  openAnchor(name: string): Anchor {
    const anchor: Anchor = {};
    this.anchors ??= new Map();
    this.anchors.set(name, anchor);
    return anchor;
  }

  closeAnchor(anchor: Anchor, value: unknown): void {
    anchor.value = value;
    if (isNumeric(value)) anchor.integer = this.integer();
  }

  /** A copy of an anchor's value, so that no two places in the result share an object. */
  alias(name: string, start: number): unknown {
    const { value, integer } = this.anchors?.get(name) ?? this.cursor.fail("unknown alias", start);
    if (value === undefined) this.cursor.fail("an alias cannot be inside its own anchor", start);
    const copy = this.locatesAll ? value : this.copy(value, this.depth, start);
    this.lastWasMergeKey = false;
    this.lastInteger = integer;
    this.lastAliasedList = Array.isArray(copy) ? copy : undefined;
    return copy;
  }

  private copy(value: unknown, depth: number, start: number): unknown {
    const totals = this.aliasTotals;
    if (++totals.values > MAX_ALIAS_VALUES) {
      this.cursor.fail(`aliases expand to more than ${MAX_ALIAS_VALUES} values`, start);
    }
    if (typeof value === "string") totals.characters += value.length;
    if (totals.characters > MAX_ALIAS_CHARACTERS) {
      this.cursor.fail(`aliases expand to more than ${MAX_ALIAS_CHARACTERS} characters`, start);
    }
    if (typeof value !== "object" || value === null) return value;
    if (depth >= MAX_DEPTH) this.failTooDeep(start);
    if (Array.isArray(value)) return value.map((item) => this.copy(item, depth + 1, start));
    const mapping: Mapping = {};
    for (const [key, member] of Object.entries(value)) {
      totals.characters += key.length;
      setOwn(mapping, key, this.copy(member, depth + 1, start));
    }
    return mapping;
  }

  /** As in kubectl, a merge overrides the keys before it, and an earlier source a later one. */
  private merge(mapping: Mapping, value: unknown, start: number): void {
    this.merged ??= new Map();
    const merged = this.merged.get(mapping) ?? new Set();
    this.merged.set(mapping, merged);
    const isList = Array.isArray(value) && value !== this.lastAliasedList;
    for (const source of isList ? [...value].reverse() : [value]) {
      if (typeof source !== "object" || source === null || Array.isArray(source)) {
        this.cursor.fail("a merge key takes a mapping or a list of mappings", start);
      }
      for (const [key, member] of Object.entries(source)) {
        setOwn(mapping, key, member);
        merged.add(key);
        if (this.locatesAll)
          this.remember(mapping, key, this.offsets.get(source)?.get(key) ?? start);
      }
    }
  }

  private integer(): bigint | undefined {
    return typeof this.lastInteger === "string" ? integerIn(this.lastInteger) : this.lastInteger;
  }

  private remember(collection: object, step: PathStep, offset: number): void {
    const members = this.offsets.get(collection) ?? new Map<PathStep, number>();
    this.offsets.set(collection, members.set(step, offset));
  }

  private failTooDeep(offset: number): never {
    this.cursor.fail(`values are nested more than ${MAX_DEPTH} levels deep`, offset);
  }
}
