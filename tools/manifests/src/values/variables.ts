// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is about Flux's variables
// Flux's post-build substitution, which looks like the shell's and differs from it in many corners.

/** What Flux would substitute with. */
export interface Variables {
  /** The value is undefined if it is encrypted. */
  values: ReadonlyMap<string, string | undefined>;
  /**
   * What is known of the other names. There are `none`, so that Flux refuses them; or they are
   * `unlisted`, and their defaults are trusted; or an object `outside` the repository may set any.
   */
  others: "none" | "unlisted" | "outside";
  /** Flux may not substitute at all, so that doing it can excuse a fault but not cause one. */
  isOptional?: boolean;
}

/** A text with its variables replaced, or why Flux refuses it. */
export type Substitution =
  | {
      /** A variable of which nothing is known stays, as `${NAME}`. */
      text: string;
      isCertain: boolean;
    }
  | { refusal: string; name?: string };

class Refusal extends Error {
  constructor(
    message: string,
    readonly variable?: string,
  ) {
    super(message);
  }
}

const MALFORMED = "is not a variable that Flux can read; write $${ to keep it as text";
const MAX_NESTING = 100;

const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[-=?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const TEXT = /(?:[^$]+|\$\$|\$(?!\{))+/y;
const UP_TO_BRACE = /(?:(?!\$\{)[^}])+/y;
const UP_TO_COLON = /(?:(?!\$\{)[^:}])+/y;
const PATTERN = /(?:\$\$|\\[/\\]|(?!\$\{)[^/])+/y;
const REPLACEMENT = /(?:\$\$|\\[/\\]|(?!\$\{)[^}])+/y;

export function substitute(text: string, variables: Variables): Substitution {
  try {
    return new Substituter(text, variables).run();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: error.message, name: error.variable };
  }
}

class Substituter {
  private at = 0;
  private depth = 0;
  private isCertain = true;

  constructor(
    private readonly source: string,
    private readonly variables: Variables,
  ) {}

  run(): Substitution {
    let text = "";
    while (this.at < this.source.length) {
      text += this.take(TEXT)?.replaceAll("$$", "$") ?? this.part(TEXT);
    }
    return { text, isCertain: this.isCertain };
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private expect(pattern: RegExp): string {
    const found = this.take(pattern);
    if (found === undefined) throw new Refusal(MALFORMED);
    return found;
  }

  private get isAtBrace(): boolean {
    return this.source[this.at] === "}";
  }

  /** One variable, or else some text. */
  private part(text: RegExp): string {
    if (!this.take(/\$\{/y)) {
      const found = this.expect(text);
      const hasEscapes = text === PATTERN || text === REPLACEMENT;
      return hasEscapes ? found.replace(/\$(\$)|\\([/\\])/g, "$1$2") : found;
    }
    if (++this.depth > MAX_NESTING) throw new Refusal(`nests more than ${MAX_NESTING} variables`);
    const isLength = this.take(/#/y);
    const name = this.expect(NAME);
    const operator = isLength ? "length" : (this.take(OPERATOR) ?? "");
    const operands = this.operandsOf(operator);
    this.expect(/\}/y);
    this.depth--;
    return this.valueOf(name, operator, operands);
  }

  private operandsOf(operator: string): string[] {
    if (operator === ":") {
      const start = this.part(UP_TO_COLON);
      return this.take(/:+/y) ? [start, this.part(UP_TO_BRACE)] : [start];
    }
    if (operator.startsWith("/")) {
      const pattern = this.part(PATTERN);
      this.expect(/\/+/y);
      return this.isAtBrace ? [pattern] : [pattern, this.part(REPLACEMENT)];
    }
    if (/^[#%]/.test(operator)) return [this.part(UP_TO_BRACE)];
    const parts: string[] = [];
    while (givesDefault(operator) && !this.isAtBrace) parts.push(this.part(UP_TO_BRACE));
    return parts;
  }

  private valueOf(name: string, operator: string, operands: string[]): string {
    const { values, others } = this.variables;
    const value = values.get(name);
    if (value !== undefined) return apply(operator, value, operands);
    if (!values.has(name)) {
      if (others === "outside") this.isCertain = false;
      if (givesDefault(operator)) return operands.join("");
      if (others === "none") throw new Refusal("has no value, which Flux refuses", name);
    }
    this.isCertain = false;
    return `\${${name}}`;
  }
}

/** Flux takes `:+` and `:?` for defaults too. */
const givesDefault = (operator: string) => /^(:.|=)$/.test(operator);

function apply(operator: string, value: string, operands: string[]): string {
  if (givesDefault(operator)) return value || operands.join("");
  const [first = "", second] = operands;
  switch (operator) {
    case "length":
      return String(new TextEncoder().encode(value).length);
    case ",":
    case ",,":
      return value.replace(operator === "," ? /^./su : /.+/s, (text) => text.toLowerCase());
    case "^":
    case "^^":
      return value.replace(operator === "^" ? /^./su : /.+/s, (text) => text.toUpperCase());
    case ":":
      return excerpt(value, operands);
    case "/":
      return value.replace(first, () => second ?? "");
    case "//":
      return value.replaceAll(first, () => second ?? "");
    case "/#":
      return second !== undefined && value.startsWith(first)
        ? second + value.slice(first.length)
        : value;
    case "/%":
      return second !== undefined && value.endsWith(first)
        ? value.slice(0, value.length - first.length) + second
        : value;
    case "#":
    case "##":
      return withoutStart(value, first, operator === "##");
    case "%":
    case "%%":
      return reversed(withoutStart(reversed(value), reversed(first), operator === "%%"));
    default:
      return value;
  }
}

function excerpt(value: string, operands: string[]): string {
  if (!operands.every((each) => /^[-+]?\d+$/.test(each))) return value;
  const [start = 0, length] = operands.map(Number);
  return value.slice(start).slice(0, length);
}

const reversed = (text: string) => [...text].reverse().join("");

/** Removes the shortest or the longest start that a pattern with `*` and `?` matches. */
function withoutStart(value: string, pattern: string, longest: boolean): string {
  // The lengths of the starts that the pattern matches so far.
  let ends = [0];
  for (const [, escaped, set, sign] of pattern.matchAll(/\\(.)|\[((?:[^\]\\])+)\]|(.)/gs)) {
    const from = ends[0] ?? Number.POSITIVE_INFINITY;
    const fits = (each: string) =>
      set ? isInSet(each, set) : sign === "?" || each === (escaped ?? sign);
    ends =
      sign === "*"
        ? Array.from({ length: value.length + 1 }, (_, end) => end).filter((end) => end >= from)
        : ends.filter((end) => end < value.length && fits(value.charAt(end))).map((end) => end + 1);
  }
  return value.slice(ends.filter(Boolean).at(longest ? -1 : 0) ?? 0);
}

function isInSet(character: string, set: string): boolean {
  const ranges = [...set.replace(/^\^/, "").matchAll(/(.)(?:-(.))?/gs)];
  const isIn = ranges.some(([, low = "", high = low]) => low <= character && character <= high);
  return isIn !== set.startsWith("^");
}
