// Kubernetes' list functions, CEL's list and set extensions, and optional values.
import { equals, order } from "./compare.js";
import { add } from "./operators.js";
import { OUT_OF_RANGE, searchText } from "./strings.js";
import {
  Duration,
  emptyFields,
  type Library,
  mapKey,
  Optional,
  refuse,
  refuseTypes,
  sizeOf,
  typeNameOf,
} from "./values.js";

const includes = (list: unknown[], item: unknown) => list.some((other) => equals(item, other));
const containsAll = (list: unknown[], items: unknown[]) =>
  items.every((item) => includes(list, item));

const extreme = (sign: number) => (list: unknown[]) =>
  list.length === 0
    ? refuse("an empty list has no min or max")
    : list.reduce((best, item) => (order(item, best) === sign ? item : best));

const search = (last: boolean) => (within: string | unknown[], wanted: unknown, from?: bigint) => {
  if (typeof within === "string") return searchText(within, wanted as string, last, from);
  const matches = within.map((item) => equals(item, wanted));
  return BigInt(last ? matches.lastIndexOf(true) : matches.indexOf(true));
};

function sum(list: unknown[]): unknown {
  if (list.length === 0) return 0n;
  return list.reduce((total, item) => {
    const addable = typeNameOf(total) === typeNameOf(item) && typeof item !== "string";
    return addable ? add(total, item) : refuseTypes("sum", [total, item]);
  });
}

function isZero(value: unknown): boolean {
  if (value instanceof Duration) return value.nanos === 0n;
  return !mapKey(value) || (sizeOf(value) === 0 && !emptyFields.has(value as object));
}

const unwrap = (list: Optional[]) =>
  list.map(({ value }) => value).filter((value) => value !== undefined);

export const collections: Library = {
  size: (value: unknown) => BigInt(sizeOf(value)),
  isSorted: (list: unknown[]) =>
    list.every((item, at) => at === 0 || order(list[at - 1], item) <= 0),
  sum,
  min: extreme(-1),
  max: extreme(1),
  indexOf: search(false),
  lastIndexOf: search(true),
  includes: (within: unknown, wanted: unknown) =>
    (Array.isArray(within) ? within : [within]).some((item) => equals(item, wanted)),

  slice(list: unknown[], start: bigint, end: bigint) {
    if (start < 0n || start > end || end > list.length) refuse(OUT_OF_RANGE);
    return list.slice(Number(start), Number(end));
  },
  flatten: (list: unknown[], depth = 1n) =>
    depth < 0n ? refuse("a depth is negative") : list.flat(Number(depth)),
  distinct: (list: unknown[]) =>
    list.filter((item, at) => list.findIndex((other) => equals(item, other)) === at),
  reverse: (list: unknown[]) => [...list].reverse(),
  sort: (list: unknown[]) => [...list].sort(order),
  "lists.range": (length: bigint) =>
    Array.from({ length: Number(length) }, (_, index) => BigInt(index)),

  "sets.contains": containsAll,
  "sets.equivalent": (a: unknown[], b: unknown[]) => containsAll(a, b) && containsAll(b, a),
  "sets.intersects": (a: unknown[], b: unknown[]) => a.some((item) => includes(b, item)),

  "optional.of": (value: unknown) => new Optional(value),
  "optional.ofNonZeroValue": (value: unknown) => new Optional(isZero(value) ? undefined : value),
  "optional.none": () => new Optional(undefined),
  "optional.unwrap": unwrap,
  unwrapOpt: unwrap,
  hasValue: ({ value }: Optional) => value !== undefined,
  value: ({ value }: Optional) => (value === undefined ? refuse("an optional is empty") : value),
  first: (list: unknown[]) => new Optional(list[0]),
  last: (list: unknown[]) => new Optional(list.at(-1)),
};
