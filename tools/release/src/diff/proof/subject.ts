import type { Api, Json, Shape, TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { typeOf } from "@kindsmith/core/model/query";
import { same } from "../canonical.js";
import { type Amount, type Facts, IMPOSSIBLE, UNDECIDED } from "./facts.js";

/** A value that is known by its name only. Equal keys stand for equal values. */
export interface Term extends Amount {
  sort?: "number" | "duration" | "text";
  /** For a part of the object, its shape in the old API. */
  shape?: Shape;
  /** Its shape in the new API, if it is a condition of that API which looks at it. */
  next?: Shape;
}

/** As in CEL, an integer is a `bigint` and any other number a `number`. */
export type Scalar = boolean | bigint | number | string | null;
export type Value = Scalar | Term;

export const isTerm = (value: unknown): value is Term =>
  typeof (value as Term | undefined)?.key === "string";

/** The formats that a rule sees as something else than text. */
export const isConverted = ({ type, format = "" }: Shape) =>
  type === "time" || (type === "string" && /^(byte|date|date-time|duration)$/.test(format));

/** A list's items can lead to more items without end, so a claim about all is tried on a few. */
const MAX_WITNESSES = 3;

/** An object that the old API accepts, of which a proof learns only what it asks. */
export class Subject {
  /** What must be true as well for such an object to exist. Finding out may add more. */
  readonly pending: (() => boolean)[] = [];
  private readonly seenFields = new Map<string, string[]>();
  private readonly met = new Set<string>();
  private readonly lists = new Map<
    string,
    { count: number; claims: ((at: number) => boolean)[] }
  >();

  /** @param isValid whether a value meets the conditions of its shape */
  constructor(
    readonly facts: Facts,
    private readonly apis: { old: Api; next: Api },
    private readonly isValid: (value: Value, shape: Shape, key: string) => boolean,
  ) {}

  /** A value of a shape, which is not null. */
  value(key: string, shape: Shape, next?: Shape): Value {
    if (next && !readsAlike(shape, next)) throw UNDECIDED;
    const term = { key, shape, next, sort: sortOf(shape), whole: shape.type === "integer" };
    const values = valuesOf(shape);
    const value = values ? this.facts.answer(key, values) : term;
    if (!this.met.has(key)) {
      this.met.add(key);
      if (!values) this.recordLimits(term, shape);
      this.pending.push(() =>
        this.isValid(values ? value : { ...term, next: undefined }, shape, key),
      );
    }
    return value;
  }

  /** The types, old and new, of a term that is an object with fields. */
  typesOf({ shape, next }: Term): (TypeDef | undefined)[] {
    const typeIn = (api: Api, each?: Shape) =>
      each?.type === "ref" ? typeOf(api, each.id) : undefined;
    return [typeIn(this.apis.old, shape), typeIn(this.apis.next, next)];
  }

  /** Whether `member` can tell anything of this term. */
  hasMembers({ shape }: Term): boolean {
    return shape?.type === "ref" || (shape?.type === "map" && !shape.values.nullable);
  }

  /** An object's field or a map's entry. Undefined if it is absent. */
  member(holder: Term, name: string): Value | undefined {
    const key = `${holder.key}[${JSON.stringify(name)}]`;
    const { shape, next } = holder;
    if (shape?.type === "map") {
      if (!this.facts.holds(`has ${key}`)) return undefined;
      return this.value(key, shape.values, next?.type === "map" ? next.values : undefined);
    }
    const types = this.typesOf(holder);
    const [was, is] = types.map((type) => type?.fields.find((field) => field.name === name));
    if (was ? next && !is : types[0]?.open) throw UNDECIDED;
    if (!was) return is?.shape.default === undefined ? undefined : defaultOf(key, is.shape);
    if (is && !readsAlike(was.shape, is.shape)) throw UNDECIDED;
    append(this.seenFields, holder.key, name);
    // The server takes `status` out of a new object, whatever the schema says.
    const isSure = name !== "status" && (was.required || was.shape.default !== undefined);
    const states = ["set", ...(isSure ? [] : ["absent"]), ...(was.shape.nullable ? ["null"] : [])];
    const state = this.facts.answer(`has ${key}`, states);
    if (state !== "set") return state === "null" ? null : undefined;
    return this.value(key, was.shape, is?.shape);
  }

  fieldsSeenOf({ key }: Term): string[] {
    return this.seenFields.get(key) ?? [];
  }

  /** An item of a list, or a key of a map. */
  item({ key, shape, next }: Term, label: string): Value {
    const name = `${key}[${label}]`;
    if (shape?.type === "map") return { key: name, sort: "text" };
    if (shape?.type !== "array" || shape.items.nullable) return { key: name };
    return this.value(name, shape.items, next?.type === "array" ? next.items : undefined);
  }

  /** Whether some item passes a test. If so, it gets a name, and claims about all items cover it. */
  some(list: Term, test: (item: Value) => boolean): boolean {
    if (this.facts.pick([false, true])) {
      const known = this.itemsOf(list);
      const at = known.count++;
      const isThere = this.facts.exceeds(this.facts.sizeOf(list.key), 1, 0);
      if (!isThere || !test(this.item(list, `#${at}`))) throw IMPOSSIBLE;
      if (at < MAX_WITNESSES) this.pending.unshift(...known.claims.map((claim) => () => claim(at)));
      return true;
    }
    this.claimOfAll(list, (item) => !test(item));
    return false;
  }

  /** Records that every item passes a test, which those with a name must then bear out. */
  claimOfAll(list: Term, test: (item: Value) => boolean): void {
    const { count, claims } = this.itemsOf(list);
    const claim = (at: number) => test(this.item(list, `#${at}`));
    claims.push(claim);
    const length = Math.min(count, MAX_WITNESSES);
    this.pending.unshift(...Array.from({ length }, (_, at) => () => claim(at)));
  }

  private itemsOf({ key }: Term) {
    const known = this.lists.get(key) ?? { count: 0, claims: [] };
    this.lists.set(key, known);
    return known;
  }

  /** These would follow from `isValid` too, after many more cases. */
  private recordLimits(term: Term, { type, checks = {} }: Shape): void {
    const { facts } = this;
    if (term.sort === "number") {
      facts.limit(term, 1, Number(checks.maximum ?? Infinity), checks.exclusiveMaximum);
      facts.limit(term, -1, -Number(checks.minimum ?? -Infinity), checks.exclusiveMinimum);
    }
    if (type === "string" && checks.pattern) facts.matches(term.key, checks.pattern, true);
    const [least, most] = SIZE_KEYWORDS[type]?.map((keyword) => checks[keyword]) ?? [];
    if (least) facts.limit(facts.sizeOf(term.key), -1, -least);
    if (most !== undefined) facts.limit(facts.sizeOf(term.key), 1, most);
  }
}

const PROPERTIES = ["minProperties", "maxProperties"] as const;
const SIZES = {
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
  map: PROPERTIES,
  ref: PROPERTIES,
} as const;

/** By type, the keywords for its least and its greatest size. */
export const SIZE_KEYWORDS: Partial<Record<string, (typeof SIZES)[keyof typeof SIZES]>> = SIZES;

function sortOf({ type }: Shape): Term["sort"] {
  if (type === "integer" || type === "number") return "number";
  return type === "string" ? "text" : undefined;
}

/** All that a shape allows, if it lists them and a rule sees them as they are. */
function valuesOf(shape: Shape): Scalar[] | undefined {
  const values = shape.enum ?? (shape.type === "boolean" ? [false, true] : undefined);
  const scalars = values?.filter((value) => value !== null).map((each) => scalarOf(each, shape));
  return scalars?.every((scalar) => scalar !== undefined) ? scalars : undefined;
}

function scalarOf(value: Json | undefined, shape: Shape): Scalar | undefined {
  if (shape.type === "integer" && Number.isSafeInteger(value)) return BigInt(value as number);
  const isPlain = shape.type === "boolean" || (shape.type === "string" && !isConverted(shape));
  return isPlain && typeof value === shape.type ? (value as Scalar) : undefined;
}

const defaultOf = (key: string, shape: Shape): Value => scalarOf(shape.default, shape) ?? { key };

/** Whether the same JSON is the same value under both shapes. */
function readsAlike(old: Shape, next: Shape): boolean {
  const reading = (shape: Shape) => [
    shape.type,
    isConverted(shape) && shape.format,
    !!shape.nullable,
    shape.default,
  ];
  return same(reading(old), reading(next));
}
