// kubectl reads plain scalars by the YAML 1.1 rules of go-yaml v2, which no stock schema matches.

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

const PREFIXED = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** The value of an unquoted scalar. */
export function resolvePlain(text: string): unknown {
  if (text.length <= 5 && KEYWORDS.has(text)) return KEYWORDS.get(text);
  const first = text.charCodeAt(0);
  if (first < 0x2b || first > 0x39) return text;
  const digits = text.startsWith(".") ? text : text.replaceAll("_", "");
  const [, sign, prefixed] = PREFIXED.exec(digits) ?? [];
  if (prefixed) {
    const value = Number(prefixed.replace(/^0(?=\d)/, "0o"));
    if (value <= 2 ** 64) return sign === "-" ? 0 - value : value;
  }
  const value = DECIMAL.test(digits) ? Number(digits) : Number.NaN;
  return Number.isFinite(value) ? value + 0 : text;
}
