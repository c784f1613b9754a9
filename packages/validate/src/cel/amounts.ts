// Kubernetes' CEL functions for quantities and semantic versions, which share their comparisons.
import { Quantity } from "@kindsmith/runtime/quantity";
import { type Library, Opaque, order, refuse } from "./values.js";

type Amount = Opaque<Quantity>;
type Version = Opaque<{ numbers: bigint[]; pre: string[] }>;

const toAmount = (quantity: Quantity) => new Opaque("quantity", String(quantity.nanos), quantity);
const operand = (value: Amount | bigint) => (typeof value === "bigint" ? value : value.value);
const isQuantity = (text: string) => text === text.trim() && Quantity.isValid(text);

function isInteger({ value }: Amount): boolean {
  const whole = value.toBigInt();
  return value.equals(whole) && BigInt.asIntN(64, whole) === whole;
}

const NUMBER = "(0|[1-9]\\d*)";
const PARTS = "[-a-zA-Z\\d]+(?:\\.[-a-zA-Z\\d]+)*";
const SEMVER = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-(${PARTS}))?(?:\\+${PARTS})?$`);

/** @param normalize whether to drop a `v` and leading zeros, and to add missing numbers */
function parseVersion(given: string, normalize = false): Version | undefined {
  const text = normalize
    ? given
        .replace(/^v/, "")
        .replace(/^\d+$/, "$&.0")
        .replace(/^\d+\.\d+$/, "$&.0")
        .replace(/^[\d.]+/, (numbers) => numbers.replace(/\b0+(?=\d)/g, ""))
    : given;
  const match = SEMVER.exec(text);
  const pre = match?.[4]?.split(".") ?? [];
  if (!match || pre.some((part) => /^0\d+$/.test(part))) return undefined;
  const numbers = match.slice(1, 4).map(BigInt);
  return new Opaque("semver", text.replace(/\+.*/, ""), { numbers, pre });
}

function compareVersions({ value: a }: Version, { value: b }: Version): number {
  const numeric = (part: string) => /^\d+$/.test(part);
  const steps = [
    ...a.numbers.map((number, at) => order(number, b.numbers[at])),
    order(a.pre.length === 0, b.pre.length === 0),
    ...a.pre.slice(0, b.pre.length).map((part, at) => {
      const other = b.pre[at] as string;
      if (numeric(part) && numeric(other)) return order(BigInt(part), BigInt(other));
      return order(numeric(other), numeric(part)) || order(part, other);
    }),
    order(a.pre.length, b.pre.length),
  ];
  return steps.find((step) => step !== 0) ?? 0;
}

function compare(a: Opaque, b: Opaque): number {
  if (a.value instanceof Quantity) return a.value.compare((b as Amount).value);
  return compareVersions(a as Version, b as Version);
}

export const amounts: Library = {
  isQuantity,
  quantity: (text: string) =>
    isQuantity(text) ? toAmount(Quantity.parse(text)) : refuse("a value is not a quantity"),
  isInteger,
  asInteger: (amount: Amount) =>
    isInteger(amount) ? amount.value.toBigInt() : refuse("a quantity is not an integer"),
  asApproximateFloat: ({ value }: Amount) => value.toNumber(),
  sign: ({ value }: Amount) => BigInt(value.compare(0)),
  add: ({ value }: Amount, other: Amount | bigint) => toAmount(value.add(operand(other))),
  sub: ({ value }: Amount, other: Amount | bigint) => toAmount(value.subtract(operand(other))),

  isSemver: (text: string, normalize?: boolean) => parseVersion(text, normalize) !== undefined,
  semver: (text: string, normalize?: boolean) =>
    parseVersion(text, normalize) ?? refuse("a string is not a semantic version"),
  major: ({ value }: Version) => value.numbers[0],
  minor: ({ value }: Version) => value.numbers[1],
  patch: ({ value }: Version) => value.numbers[2],

  compareTo: (a: Opaque, b: Opaque) => BigInt(compare(a, b)),
  isLessThan: (a: Opaque, b: Opaque) => compare(a, b) < 0,
  isGreaterThan: (a: Opaque, b: Opaque) => compare(a, b) > 0,
};
