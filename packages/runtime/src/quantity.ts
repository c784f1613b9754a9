/**
 * Exact arithmetic on Kubernetes quantities, such as `500m` and `1.5Gi`.
 *
 * @module
 */

/** How a quantity is written: `1Ki`, `1k` or `1e3`. */
export type QuantityFormat = "BinarySI" | "DecimalSI" | "DecimalExponent";

export type QuantityLike = Quantity | string | number | bigint;

const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const BINARY = ["", "K", "M", "G", "T", "P", "E"];
/** From 10^-9, in steps of a thousand. */
const DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const NANO = 1_000_000_000n;
const MAX_BINARY = (2n ** 63n - 1n) * NANO;
/** Keeps a short text from asking for a number with a billion digits. */
const MAX_DIGITS = 1000;

/** An exact, immutable amount. As on the server, anything finer than `1n` rounds away from zero. */
export class Quantity {
  private constructor(
    /** The amount in billionths. */
    readonly nanos: bigint,
    readonly format: QuantityFormat,
  ) {}

  /**
   * Reads a quantity as the API server does.
   *
   * @throws `SyntaxError` for text that is not a quantity, and `RangeError` past 1,000 digits
   */
  static parse(value: QuantityLike): Quantity {
    // Not instanceof: it may come from the other module format's copy of this class.
    if (typeof value === "object" && typeof value?.nanos === "bigint") {
      return new Quantity(value.nanos, value.format);
    }
    const text = String(value).trim();
    const match = text ? SYNTAX.exec(text) : null;
    if (!match) {
      throw new SyntaxError(`${JSON.stringify(text)} is not a quantity, such as 500m, 2 or 1.5Gi`);
    }
    const [, sign, whole, fraction = "", binary, decimal = "", exponent] = match;
    const power = exponent ? Number(exponent) : 3 * (DECIMAL.indexOf(decimal) - 3);
    if (text.length > MAX_DIGITS || Math.abs(power) > MAX_DIGITS) {
      throw new RangeError(`a quantity may have at most ${MAX_DIGITS} digits`);
    }
    const digits = BigInt(`0${whole}${fraction}`) * 1024n ** BigInt(BINARY.indexOf(binary ?? ""));
    const shift = 9 + power - fraction.length;
    let nanos =
      shift >= 0 ? digits * 10n ** BigInt(shift) : divideUp(digits, 10n ** BigInt(-shift));
    if (binary && nanos > MAX_BINARY) nanos = MAX_BINARY;
    const format = binary ? "BinarySI" : exponent ? "DecimalExponent" : "DecimalSI";
    return new Quantity(sign === "-" ? -nanos : nanos, format);
  }

  /** Whether `parse` accepts the value. */
  static isValid(value: string | number): boolean {
    try {
      Quantity.parse(value);
      return true;
    } catch {
      return false;
    }
  }

  /** The total, in the format of the first that is not zero. A missing value counts as zero. */
  static sum(values: Iterable<QuantityLike | undefined>): Quantity {
    if (typeof values === "string") throw new TypeError("sum takes a list of quantities");
    let total = Quantity.parse(0);
    for (const value of values) total = total.add(value ?? 0);
    return total;
  }

  add(other: QuantityLike): Quantity {
    const { nanos, format } = Quantity.parse(other);
    return new Quantity(this.nanos + nanos, this.nanos === 0n ? format : this.format);
  }

  subtract(other: QuantityLike): Quantity {
    return this.add(Quantity.parse(other).multiply(-1));
  }

  /** Multiplies by a factor, which is read as a quantity: `1.1` is exactly eleven tenths. */
  multiply(factor: QuantityLike): Quantity {
    return new Quantity(divideUp(this.nanos * Quantity.parse(factor).nanos, NANO), this.format);
  }

  /** -1 when this is the smaller, 1 when it is the larger, and otherwise 0. */
  compare(other: QuantityLike): -1 | 0 | 1 {
    const { nanos } = Quantity.parse(other);
    return this.nanos < nanos ? -1 : this.nanos > nanos ? 1 : 0;
  }

  equals(other: QuantityLike): boolean {
    return this.compare(other) === 0;
  }

  /** The amount in whole units, such as bytes, rounded away from zero. */
  toBigInt(): bigint {
    return divideUp(this.nanos, NANO);
  }

  /** The amount in thousandths, such as millicores, rounded away from zero. */
  toMillis(): bigint {
    return divideUp(this.nanos, 1_000_000n);
  }

  /** The nearest number. */
  toNumber(): number {
    return Number(`${this.nanos}e-9`);
  }

  /** The canonical text: no fraction, and the largest suffix that loses nothing. */
  toString(): string {
    const { nanos, format } = this;
    if (nanos === 0n) return "0";
    const size = nanos < 0n ? -nanos : nanos;
    const binary = size >= 1024n * NANO && size <= MAX_BINARY && size % NANO === 0n;
    if (format === "BinarySI" && binary) {
      const [amount, steps] = reduce(nanos / NANO, 1024n);
      return steps === 0 ? `${amount}` : `${amount}${BINARY[steps]}i`;
    }
    const [amount, steps] = reduce(nanos, 1000n);
    const suffix = format === "DecimalExponent" && steps !== 3 ? undefined : DECIMAL[steps];
    return `${amount}${suffix ?? `e${3 * (steps - 3)}`}`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Makes `<` and `>` compare the nearest numbers, not the texts. `compare` is exact. */
  [Symbol.toPrimitive](hint: string): number | string {
    return hint === "number" ? this.toNumber() : this.toString();
  }
}

function divideUp(amount: bigint, divisor: bigint): bigint {
  return (amount + (amount < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}

/** Divides by `base` as often as it goes evenly, and says how often that was. */
function reduce(amount: bigint, base: bigint): [bigint, number] {
  let [rest, steps] = [amount, 0];
  for (; rest % base === 0n; steps++) rest /= base;
  return [rest, steps];
}
