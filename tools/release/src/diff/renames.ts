import type { Api, Field } from "@kindsmith/core/model/api";
import { leafOf, typeOf } from "@kindsmith/core/model/query";
import { shapeName } from "./wording.js";

const squash = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;
const stem = (name: string) =>
  squash(name)
    .replace(/(?<=.{3})list$/, "")
    .replace(/ies$/, "y")
    .replace(/(?<=..)e?s$/, "")
    .replace(/(?<=..)[es]+$/, "");

/** The signs of a rename, the surest first. */
const SIGNS: ((old: Field, next: Field) => boolean)[] = [
  (old, next) => squash(old.name) === squash(next.name),
  (old, next) => stem(old.name) === stem(next.name),
  (old, next) => sameShape(old, next) && !!wordsOf(old) && wordsOf(old) === wordsOf(next),
  (old, next) => sameShape(old, next) && extendsName(stem(old.name), stem(next.name)),
];

/** Pairs removed fields with the added ones that they likely became. A tie pairs nothing. */
export function likelyRenames(removed: Field[], added: Field[]): Map<Field, Field> {
  const renames = new Map<Field, Field>();
  // Pairing is quadratic, and so many changes in one object are a rewrite.
  if (removed.length * added.length > 10_000) return renames;
  const [olds, nexts] = [new Set(removed), new Set(added)];
  for (const sign of SIGNS) {
    for (const old of olds) {
      const [next, rival] = [...nexts].filter((field) => sign(old, field));
      if (!next || rival || [...olds].some((other) => other !== old && sign(other, next))) continue;
      renames.set(old, next);
      olds.delete(old);
      nexts.delete(next);
    }
  }
  return renames;
}

/** The names of the fields inside a field's object, or inside its items. */
export function innerNames(api: Api, field: Field): string[] {
  const leaf = leafOf(field.shape);
  return leaf.type === "ref" ? typeOf(api, leaf.id).fields.map(({ name }) => name) : [];
}

function sameShape(old: Field, next: Field): boolean {
  return shapeName(old.shape) === shapeName(next.shape);
}

/** A description without the field's own name, with which it usually starts. */
function wordsOf({ description = "", name }: Field): string {
  const words = description.split(/\s+/).map(squash);
  return words.filter((word) => word !== squash(name)).join(" ");
}

function extendsName(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= 4 && (long.startsWith(short) || long.endsWith(short));
}
