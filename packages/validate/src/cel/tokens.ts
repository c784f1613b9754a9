import { reject } from "./expression.js";

export interface Token {
  /** A `symbol` is an operator, a bracket, a word of the grammar, or a character that fits nowhere. */
  kind: "quoted" | "double" | "uint" | "int" | "name" | "symbol" | "end";
  text: string;
  /** Where it starts in the source. */
  at: number;
}

const RAW = /[rR](?:"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\n\r]*"|'[^'\n\r]*')/.source;
const TRIPLE = /"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''/.source;
const QUOTED = /"(?:\\.|[^"\\\n\r])*"|'(?:\\.|[^'\\\n\r])*'/.source;
const WHOLE = /0x[\da-fA-F]+|\d+/.source;

/** In the order in which they are tried. */
const PATTERNS = {
  quoted: `[bB]?(?:${RAW}|${TRIPLE}|${QUOTED})`,
  double: /\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+/.source,
  uint: `(?:${WHOLE})[uU]`,
  int: WHOLE,
  name: /(?!(?:true|false|null|in)\b)[a-zA-Z_]\w*/.source,
  symbol: /\w+|[<>=!]=|&&|\|\||[\s\S]/.source,
};
const KINDS = Object.keys(PATTERNS) as Token["kind"][];
const TOKEN = new RegExp(
  `[ \\t\\r\\n\\f]+|//[^\\n]*|(${Object.values(PATTERNS).join(")|(")})`,
  "g",
);

/** The tokens of a text, without its space and comments. The last one is the `end`. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (const match of source.matchAll(TOKEN)) {
    const kind = KINDS[match.indexOf(match[0], 1) - 1];
    if (kind) tokens.push({ kind, text: match[0], at: match.index });
  }
  tokens.push({ kind: "end", text: "", at: source.length });
  return tokens;
}

const ESCAPE = /(\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.))/;
const NAMED: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** The value of a `quoted` token. */
export function unquote(token: string): string | Uint8Array {
  const [opening = "", bytes, raw, quote = ""] = /^(b)?(r)?("""|'''|.)/i.exec(token) ?? [];
  const body = token.slice(opening.length, -quote.length).replace(/\r\n?/g, "\n");
  // Splitting leaves the escapes at the odd positions.
  const parts = (raw ? [body] : body.split(ESCAPE)).map((part, at) =>
    at % 2 ? codeOf(part, !!bytes) : part,
  );
  if (bytes) {
    const encode = (text: string) => [...new TextEncoder().encode(text)];
    return Uint8Array.from(
      parts.flatMap((part) => (typeof part === "string" ? encode(part) : part)),
    );
  }
  return parts
    .map((part) => (typeof part === "string" ? part : String.fromCodePoint(part)))
    .join("");
}

function codeOf(sequence: string, inBytes: boolean): number {
  const letter = sequence.charAt(1);
  if (sequence.length === 2) {
    if ("\\?\"'`".includes(letter)) return letter.charCodeAt(0);
    return NAMED[letter] ?? reject(`${sequence} is not an escape; double the backslash`);
  }
  if (/\d/.test(letter)) return Number.parseInt(sequence.slice(1), 8);
  const code = Number.parseInt(sequence.slice(2), 16);
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  if (!isCharacter || (inBytes && /u/i.test(letter))) reject(`${sequence} is not allowed here`);
  return code;
}
