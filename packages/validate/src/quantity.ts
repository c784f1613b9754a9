// Quantities as the server decodes them from JSON, which is stricter than the runtime's `Quantity`:
// it trims the JSON text, in which a tab or a line break is still an escape.
import { isNumeric } from "./field.js";

/** Units are counted from the suffix's place in these. */
const [BINARY, DECIMAL] = [" KMGTPE", "num kMGTPE"];

/** At most 1,000 digits, so that a short text cannot ask for a huge number. */
const QUANTITY =
  /^[ \xa0]*(?=\S)([-+]?)(\d{0,1000})(?:\.(\d{0,1000}))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?0*(?:1000|\d{1,3})))?[ \xa0]*$/;

/** Manifests repeat a few amounts, and several rules ask for each. */
const known = new Map<unknown, bigint | undefined>();
const MAX_KNOWN = 500;

/** An amount in thousandths, to which the server rounds resources. Undefined if it is not one. */
export function millisOf(value: unknown): bigint | undefined {
  if (!isNumeric(value) && typeof value !== "string") return undefined;
  if (known.size > MAX_KNOWN) known.clear();
  if (!known.has(value)) known.set(value, parseMillis(`${value}`));
  return known.get(value);
}

/** Whether a field's amount is a multiple of so many thousandths. What is no amount counts as zero. */
export const isMultipleOf = ({ value }: { value: unknown }, millis: bigint) =>
  (millisOf(value) ?? 0n) % millis === 0n;

function parseMillis(text: string): bigint | undefined {
  const match = QUANTITY.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", binary = " ", decimal = " ", exponent] = match;
  const power = exponent ? Number(exponent) : 3 * (DECIMAL.indexOf(decimal) - 3);
  // A missing number is zero, except before the largest binary units and the smallest powers.
  if (!whole && !fraction && (/[PE]/.test(binary) || power < -9)) return undefined;
  const digits = BigInt(`0${whole}${fraction}`) * 1024n ** BigInt(BINARY.indexOf(binary));
  const shift = 3 + power - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  const millis = shift < 0 ? (digits + scale - 1n) / scale : digits * scale;
  return sign === "-" ? -millis : millis;
}
