import { formatPath, isObject, type PathStep } from "@kindsmith/runtime/internal";
import { InputError, type Place } from "../../input-error.js";
import type { Json } from "../../model/api.js";
import { withoutUrlSecrets } from "./address.js";

export type Key = PathStep;

/** What to tell someone whose input still holds `{{ … }}`. */
export const TEMPLATE_HINT =
  "this looks like an unrendered Helm template; render it with `helm template` first";

/** The document that a node belongs to. */
export interface Origin {
  file: string;
  /** Finds a path's position in the text. Called only to report an error. */
  locate?(path: readonly Key[]): { line: number; column: number } | undefined;
}

/** A value in an input document. Its typed accessors fail with the file and the place. */
export class Node {
  constructor(
    readonly value: unknown,
    readonly origin: Origin,
    private readonly parent?: Node,
    private readonly key?: Key,
  ) {}

  /** Null counts as absent, as it does for the API server. */
  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isObject(): boolean {
    return isObject(this.value);
  }

  get path(): Key[] {
    return this.parent && this.key !== undefined ? [...this.parent.path, this.key] : [];
  }

  get place(): Place {
    const { path, origin } = this;
    return { file: origin.file, ...origin.locate?.(path), path: formatPath(path) };
  }

  fail(cause: string): never {
    throw new InputError(cause, this.place);
  }

  /** The named member, which is absent when this node is. */
  get(key: string): Node {
    return new Node(this.member(key), this.origin, this, key);
  }

  /** The named member if it is present. Cheaper than `get` for one that seldom is. */
  find(key: string): Node | undefined {
    const value = this.member(key);
    return value === undefined || value === null
      ? undefined
      : new Node(value, this.origin, this, key);
  }

  private member(key: string): unknown {
    const { value } = this;
    if (value === undefined || value === null) return undefined;
    if (typeof value !== "object" || Array.isArray(value)) this.expected("an object");
    return Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
  }

  /** The members in order of key; none when this node is absent. */
  entries(): [string, Node][] {
    return this.keys().map((key) => [key, this.get(key)]);
  }

  /** The keys in order; none when this node is absent. */
  keys(): string[] {
    return this.present ? sortedKeys(this.object()) : [];
  }

  /** The items; none when this node is absent. */
  items(): Node[] {
    if (!this.present) return [];
    if (!Array.isArray(this.value)) this.expected("a list");
    return this.value.map((item, index) => new Node(item, this.origin, this, index));
  }

  object(): Record<string, unknown> {
    if (!this.isObject) this.expected("an object");
    return this.value as Record<string, unknown>;
  }

  string(): string {
    if (typeof this.value !== "string") this.expected("a string");
    return this.value;
  }

  strings(): string[] {
    return this.items().map((item) => item.string());
  }

  number(): number {
    return Number(this.exactNumber());
  }

  /** The number, or a `bigint` for an integer past 2^53. */
  exactNumber(): number | bigint {
    if (typeof this.value === "bigint") return this.value;
    if (typeof this.value !== "number" || !Number.isFinite(this.value)) this.expected("a number");
    return this.value;
  }

  /** The string, or undefined when it is absent or empty. */
  text(): string | undefined {
    return (this.present && this.string()) || undefined;
  }

  /** True when it is true; undefined when it is false or absent. */
  flag(): true | undefined {
    if (this.present && typeof this.value !== "boolean") this.expected("true or false");
    return this.value === true || undefined;
  }

  choice<T extends string>(...choices: T[]): T | undefined {
    const value = this.text() as T | undefined;
    if (value !== undefined && !choices.includes(value)) this.expected(choices.join(" or "));
    return value;
  }

  /** The value with its keys in order, so that equal values print the same. */
  json(): Json {
    const { value } = this;
    if (Array.isArray(value)) return this.items().map((item) => item.json());
    if (!isObject(value))
      return typeof value === "number" ? this.number() : ((value ?? null) as Json);
    const copy: Record<string, Json> = {};
    for (const key of sortedKeys(value)) {
      const member = value[key];
      const json =
        typeof member === "string" ? member : new Node(member, this.origin, this, key).json();
      // Assigning to this key would set the prototype.
      if (key === "__proto__") Object.defineProperty(copy, key, { ...PLAIN_MEMBER, value: json });
      else copy[key] = json;
    }
    return copy;
  }

  expected(what: string): never {
    const template = typeof this.value === "string" && this.value.includes("{{");
    this.fail(template ? TEMPLATE_HINT : `expected ${what}, found ${describe(this.value)}`);
  }
}

const PLAIN_MEMBER = { enumerable: true, writable: true, configurable: true };

/** Generated documents mostly have their keys in order, which is quicker to see than to sort. */
function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  for (let at = 1; at < keys.length; at++) {
    if ((keys[at - 1] as string) > (keys[at] as string)) return keys.sort();
  }
  return keys;
}

function describe(value: unknown): string {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "an object";
  return typeof value === "string"
    ? JSON.stringify(withoutUrlSecrets(value).slice(0, 60))
    : String(value);
}
