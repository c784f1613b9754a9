// Kubernetes' list functions, CEL's list and set extensions, and what translated macros call.
import { Optional } from "@marcbachmann/cel-js";
import { equals, type Library, order, refuse } from "./values.js";

type Pair = [unknown, unknown];

const MAX_RANGE = 1_000_000;

const includes = (list: unknown[], item: unknown) => list.some((other) => equals(item, other));
const containsAll = (list: unknown[], items: unknown[]) =>
  items.every((item) => includes(list, item));

const extreme = (sign: number) => (list: unknown[]) =>
  list.length === 0
    ? refuse("an empty list has no min or max")
    : list.reduce((best, item) => (order(item, best) === sign ? item : best));

/** Finds an item in a list, or text in a string, where positions count code points. */
const search =
  (method: "indexOf" | "lastIndexOf") =>
  (within: string | unknown[], wanted: unknown, from?: bigint) => {
    if (typeof within !== "string") {
      return BigInt(within.map((item) => equals(item, wanted))[method](true));
    }
    const characters = [...within];
    if (Number(from) < 0) refuse("an index is out of range");
    const offset =
      from === undefined ? undefined : characters.slice(0, Number(from)).join("").length;
    const found = within[method](wanted as string, offset);
    return BigInt(found < 0 ? found : [...within.slice(0, found)].length);
  };

function toMap(...pairs: Pair[]): Map<unknown, unknown> {
  const map = new Map(pairs);
  return map.size === pairs.length ? map : refuse("a map has the same key twice");
}

export const collections: Library = {
  isSorted: (list: unknown[]) =>
    list.every((item, at) => at === 0 || order(list[at - 1], item) <= 0),
  sum(list: number[]) {
    if (typeof list[0] === "object") throw new Error("sum() takes only ints and doubles here");
    return list.length === 0 ? 0n : list.reduce((total, item) => total + item);
  },
  min: extreme(-1),
  max: extreme(1),
  indexOf: search("indexOf"),
  lastIndexOf: search("lastIndexOf"),

  slice(list: unknown[], start: bigint, end: bigint) {
    if (start < 0n || start > end || end > list.length) refuse("an index is out of range");
    return list.slice(Number(start), Number(end));
  },
  flatten: (list: unknown[], depth = 1n) => list.flat(Number(depth)),
  distinct: (list: unknown[]) =>
    list.filter((item, at) => list.findIndex((other) => equals(item, other)) === at),
  reverse: (list: string | unknown[]) =>
    typeof list === "string" ? [...list].reverse().join("") : [...list].reverse(),
  sort: (list: unknown[]) => [...list].sort(order),
  first: (list: unknown[]) => Optional.of(list[0]),
  last: (list: unknown[]) => Optional.of(list.at(-1)),
  "lists.range"(length: bigint) {
    if (length > MAX_RANGE) throw new Error(`a range may have at most ${MAX_RANGE} items`);
    return Array.from({ length: Number(length) }, (_, index) => BigInt(index));
  },

  "sets.contains": containsAll,
  "sets.equivalent": (a: unknown[], b: unknown[]) => containsAll(a, b) && containsAll(b, a),
  "sets.intersects": (a: unknown[], b: unknown[]) => a.some((item) => includes(b, item)),

  pairs: (collection: unknown[] | Map<unknown, unknown>) =>
    collection instanceof Map ? [...collection] : collection.map((item, at) => [BigInt(at), item]),
  toMap,
  mergeMaps: (...maps: Map<unknown, unknown>[]) => toMap(...maps.flatMap((map) => [...map])),
  sortPairs: (...pairs: Pair[]) => pairs.sort(([a], [b]) => order(a, b)).map(([, item]) => item),
};
