// JSON with every 64-bit integer exact. An integer that a `number` would round is a `bigint`.

/** Far quicker than `\d{16}`, because the engine can skip ahead by the digits that are spelled out. */
const MAY_BE_LARGE = /\d\d\d\d\d\d\d\d\d{8}(?<![\w".]\d{16})/;
const MAY_BE_QUOTED = /\d\d\d\d\d\d\d\d\d{8}"/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * The value of a JSON number: a `bigint` for an integer past 2^53 that has at most 64 bits.
 * The server too reads any other as a floating-point number.
 */
export function numberFrom(literal: string): number | bigint {
  const value = Number(literal);
  if (Number.isSafeInteger(value) || !/^-?\d{16,20}$/.test(literal)) return value;
  const exact = BigInt(literal);
  return (exact < 0n ? -exact : exact) < 2n ** 64n ? exact : value;
}

/** Stands before the digits of an integer while it passes through `JSON` as a string. */
const newMark = () => `integer ${Math.random().toString(36).slice(2)} `;

/**
 * Like `JSON.parse`, but an integer past 2^53 becomes a `bigint`, and so keeps all its digits.
 *
 * @throws `SyntaxError` for text that is not JSON
 */
export function parseJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!MAY_BE_LARGE.test(text)) return rounded;
  const mark = newMark();
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token.length >= 16 && !token.startsWith('"') && typeof numberFrom(token) === "bigint"
      ? `"${mark}${token}"`
      : token,
  );
  if (marked.length === text.length) return rounded;
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/**
 * Like `JSON.stringify`, but a `bigint` is written as a number with all its digits.
 *
 * @param indent as the third argument of `JSON.stringify`
 */
export function stringifyJson(value: unknown, indent?: number | string): string {
  try {
    const text = JSON.stringify(value, null, indent);
    // A toJSON may have made a string of a bigint: ours, or one that a program gave to all of them.
    if (!MAY_BE_QUOTED.test(text)) return text;
  } catch {
    // If a bigint was not the cause, the error comes again below.
  }
  const mark = newMark();
  function marked(this: Record<string, unknown>, key: string, member: unknown) {
    return Object(this[key]) instanceof BigInt ? `${mark}${this[key]}` : member;
  }
  return JSON.stringify(value, marked, indent).replace(RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

/**
 * A `bigint` that `JSON.stringify` takes. It writes the digits as a number where the engine can,
 * and as a string in Node 20, whose `JSON.rawJSON` is off and corrupts the text when turned on.
 */
export function boxInteger(value: bigint): object {
  const { rawJSON = String } = JSON as { rawJSON?: (digits: bigint) => unknown };
  return Object.assign(Object(value), { toJSON: () => rawJSON(value) });
}

/**
 * Gives a 64-bit integer the type `number`, so that it fits any field. Past 2^53 the result is
 * really a `bigint`, as it is in an object that was read. `BigInt(field)` reads either sort.
 *
 * @throws `RangeError` for a value outside the range of an int64
 */
export function exactInteger(value: bigint | string): number {
  const exact = BigInt(value);
  if (BigInt.asIntN(64, exact) !== exact) throw new RangeError(`${exact} is no 64-bit integer`);
  return numberFrom(String(exact)) as number;
}
