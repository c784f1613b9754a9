import { resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { append } from "@kindsmith/core/model/collections";
import { isObject } from "@kindsmith/runtime/internal";
import { mapAt, textAt, valueAt } from "../objects.js";
import type { Item } from "./item.js";

/** An object's kind and name, and its namespace if that is not the one of whoever refers to it. */
export interface Ref {
  kind: string;
  name: string;
  namespace?: string;
}

export function refIn(value: unknown): Ref {
  return {
    kind: textAt(value, "kind"),
    name: textAt(value, "name"),
    namespace: textAt(value, "namespace"),
  };
}

/** Finds the objects that others refer to: in what has been built for one cluster, or else in any file. */
export class Inventory {
  private readonly built = new Map<string, Item[]>();

  /** @param written gives the objects of a kind, as the repository's files have them */
  constructor(private readonly written: (kind: string) => Item[]) {}

  add(items: Item[]): void {
    for (const item of items) append(this.built, item.written.kind, item);
  }

  /** All objects of a kind, the built ones first. */
  all(kind: string): Item[] {
    return [...(this.built.get(kind) ?? []), ...this.written(kind)];
  }

  /** Undefined too if the repository has several that differ, and none of them is nearest. */
  find({ kind, name, namespace }: Ref, user: Item): Item | undefined {
    const wanted = namespace || user.namespace;
    const fits = (item: Item) => {
      const written = textAt(item.written.node.value, "metadata", "name");
      if (written !== name && !(written.includes("${") && item.name === name)) return false;
      return !wanted || !item.namespace || item.namespace === wanted;
    };
    const built = (this.built.get(kind) ?? []).filter(fits);
    if (built.length > 0) return built.find(({ file }) => file === user.file) ?? built[0];

    const candidates = this.written(kind).filter(fits);
    const steps = new Set(resolve(user.placeOf().file).split(sep));
    const shared = candidates.map(
      ({ file }) =>
        resolve(file.file)
          .split(sep)
          .filter((step) => steps.has(step)).length,
    );
    const [nearest, ...rivals] = candidates.filter(
      (_, index) => shared[index] === Math.max(...shared),
    );
    return rivals.every(({ value }) => isDeepStrictEqual(value, nearest?.value))
      ? nearest
      : undefined;
  }
}

/** The entries of a ConfigMap or a Secret. A value that only the cluster will know is undefined. */
export function dataOf(item: Item): Map<string, string | undefined> {
  const isSecret = item.written.kind === "Secret";
  const hidden = new Set(item.resolved.hidden.map(({ steps }) => steps.join("\n")));
  const entries = (key: string, decode: (text: string) => string) =>
    Object.entries(mapAt(item.value, key)).map(([name, written]): [string, string | undefined] => {
      const text =
        typeof written === "string" && !hidden.has(`${key}\n${name}`) ? decode(written) : undefined;
      // A generator's input may be a file that SOPS has encrypted.
      return [name, text?.includes("ENC[") ? undefined : text];
    });
  return new Map([
    ...entries("data", (text) => (isSecret ? Buffer.from(text, "base64").toString() : text)),
    ...(isSecret ? entries("stringData", (text) => text) : []),
  ]);
}

/** Every text within a value. */
export function textsIn(value: unknown): string[] {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).flatMap(textsIn);
  return value === undefined || value === null || typeof value === "boolean" ? [] : [String(value)];
}

/** Whether a reference says that its object need not exist. */
export const isOptional = (reference: unknown) => valueAt(reference, "optional") === true;
