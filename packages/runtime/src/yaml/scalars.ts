// kubectl reads plain scalars by the YAML 1.1 rules of go-yaml v2, which no stock schema matches.
import { numberFrom } from "../json.js";

const words = (value: unknown, spellings: string) =>
  spellings.split(" ").map((word) => [word, value] as const);

const KEYWORDS = new Map<string, unknown>([
  ...words(true, "y Y yes Yes YES true True TRUE on On ON"),
  ...words(false, "n N no No NO false False FALSE off Off OFF"),
  ...words(null, " ~ null Null NULL"),
  ...words(Number.NaN, ".nan .NaN .NAN"),
  ...words(Number.POSITIVE_INFINITY, ".inf .Inf .INF +.inf +.Inf +.INF"),
  ...words(Number.NEGATIVE_INFINITY, "-.inf -.Inf -.INF"),
]);

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const SMALL_INTEGER = /^(0|[1-9]\d{0,14})$/;
/** What shows at once that a word such as `128Mi` or `10.0.0.1` is text. */
const NO_NUMBER = /[^\da-fA-FxXoO_.+-]|\.[^.]*\./;
const INT64_LIMIT = 2n ** 63n;

/** The value of an unquoted scalar. */
export function resolvePlain(text: string): unknown {
  if (text.length <= 5 && KEYWORDS.has(text)) return KEYWORDS.get(text);
  const first = text.charCodeAt(0);
  if (first < 0x2b || first > 0x39) return text;
  if (SMALL_INTEGER.test(text)) return Number(text);
  if (NO_NUMBER.test(text)) return text;
  const integer = integerIn(text);
  if (integer !== undefined) return numberFrom(`${integer}`);
  // After a leading point, an underscore must stand between two digits.
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  const value = DECIMAL.test(digits) ? Number(digits) : Number.NaN;
  return Number.isFinite(value) ? asFloat(value) : text;
}

export const isNumeric = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

/** kubectl writes a whole float such as 1e18 without an exponent, and so sends an int64 if it fits. */
export function asFloat(value: number | bigint): number | bigint {
  const float = Number(value);
  const size = Math.abs(float);
  return size < 2 ** 53 || size > 2 ** 63 ? float : numberFrom(`${float}`);
}

/** The integer that a scalar spells, if it fits in 64 bits. */
export function integerIn(text: string): bigint | undefined {
  const digits = text.replaceAll("_", "").replace(/^0b([-+])/, "$10b");
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (!magnitude || text.startsWith("_")) return undefined;
  const value = BigInt(magnitude.replace(/^0(?=\d)/, "0o"));
  if (sign === "-") return value <= INT64_LIMIT ? -value : undefined;
  return value < (sign ? INT64_LIMIT : 2n * INT64_LIMIT) ? value : undefined;
}

/** A number as the key that it becomes in JSON, or undefined for one that kubectl refuses. */
export function numberAsKey(value: number, integer: bigint | undefined): string | undefined {
  if (integer !== undefined) return integer < INT64_LIMIT ? String(integer) : undefined;
  // Any other number is written with the fewest digits that tell 32-bit floats apart.
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return single > 0 ? ".inf" : "-.inf";
  if (Object.is(single, -0)) return "-0";
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const [mantissa, exponent = ""] = single.toExponential(digits - 1).split("e");
  if (Number(exponent) >= -4 && Number(exponent) < 6)
    return String(Number(single.toPrecision(digits)));
  return `${mantissa}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}
