type Range = readonly [first: number, last: number];

/** Each pair of characters is a range. */
const CLASSES = new Map(
  Object.entries({
    d: "09",
    s: "\t\n\f\r  ",
    w: "09AZ__az",
    alnum: "09AZaz",
    alpha: "AZaz",
    ascii: "\0\x7f",
    blank: "\t\t  ",
    cntrl: "\0\x1f\x7f\x7f",
    digit: "09",
    graph: "!~",
    lower: "az",
    print: " ~",
    punct: "!/:@[`{~",
    space: "\t\r  ",
    upper: "AZ",
    word: "09AZ__az",
    xdigit: "09AFaf",
  }),
);
const CONTROLS: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
const ASSERTIONS: Record<string, string> = { A: "^", z: "$", b: "\\b", B: "\\B" };

class Untranslatable extends Error {}

/**
 * An RE2 pattern in the syntax that ECMAScript (with the `u` flag) and RE2 read alike, which is
 * what JSON Schema validators need. Undefined when there is none: for multi-line mode, Unicode
 * scripts, case folding beyond ASCII, and patterns that RE2 itself refuses.
 */
export function ecmascriptPattern(re2: string): string | undefined {
  try {
    const pattern = new Translator(re2).translate();
    new RegExp(pattern, "u");
    return pattern;
  } catch (error) {
    if (error instanceof Untranslatable || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class Translator {
  private position = 0;
  private flags = "";
  private readonly outerFlags: string[] = [];

  constructor(private readonly source: string) {}

  translate(): string {
    let text = "";
    while (this.position < this.source.length) text += this.token();
    return text;
  }

  private token(): string {
    if (this.take(/\(\?<?[=!]/y)) throw new Untranslatable();
    const group = this.take(/\((?:\?P?<\w+>|\?([imsU]*)(?:-([imsU]+))?([:)]))?/y);
    if (group) {
      const [text, on = "", off = "", end] = group;
      if (end !== ")") this.outerFlags.push(this.flags);
      this.flags = [...(this.flags + on)].filter((flag) => !off.includes(flag)).join("");
      return end === ")" ? "" : end || text !== "(" ? "(?:" : "(";
    }
    if (this.take(/\)/y)) {
      this.flags = this.outerFlags.pop() ?? "";
      return ")";
    }
    const operator = this.take(/[|*+?^$]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\}/y)?.[0];
    if (operator && "^$".includes(operator) && this.flags.includes("m")) throw new Untranslatable();
    if (operator) return operator;
    if (this.take(/\./y)) return this.flags.includes("s") ? "[\\s\\S]" : "[^\\n]";
    const assertion = this.take(/\\([AzbB])/y)?.[1];
    if (assertion) return ASSERTIONS[assertion] as string;
    const quoted = this.take(/\\Q(.*?)(?:\\E|$)/sy)?.[1];
    if (quoted !== undefined) return [...quoted].map((c) => this.literal(codeOf(c))).join("");
    const bracket = this.take(/\[\^?/y)?.[0];
    if (bracket) return `${bracket}${this.classBody()}]`;
    const perl = this.take(/\\([dswDSW])/y)?.[1];
    if (perl) return `[${/[DSW]/.test(perl) ? "^" : ""}${this.namedClass(perl.toLowerCase())}]`;
    return this.category() ?? this.literal(this.character());
  }

  private classBody(): string {
    let text = "";
    // A bracket that comes first is a member.
    while (text === "" || !this.take(/\]/y)) {
      const [, caret, posix, perl] = this.take(/\[:(\^)?(\w+):\]|\\([dswDSW])/y) ?? [];
      const name = posix ?? perl?.toLowerCase();
      const named = name ? this.namedClass(name, !!caret || name !== (perl ?? name)) : undefined;
      const members = named ?? this.category();
      if (members) {
        text += members;
        continue;
      }
      const first = this.character();
      const last = this.take(/-(?!\])/y) ? this.character() : first;
      text += printRanges(this.folded([[first, last]]));
    }
    return text;
  }

  private namedClass(name: string, negated = false): string {
    const pairs = CLASSES.get(name)?.match(/../gs);
    if (!pairs) throw new Untranslatable();
    const ranges = this.folded(pairs.map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));
    return printRanges(negated ? complement(ranges) : ranges);
  }

  /** A general category, such as `\pL`. The two syntaxes spell scripts differently. */
  private category(): string | undefined {
    const [, sign, short, caret, long] = this.take(/\\([pP])(?:(\w)|\{(\^)?(\w+)\})/y) ?? [];
    const name = short ?? long;
    if (!name) return undefined;
    if (!/^[LMNPSZ][a-z]?$/.test(name) || this.flags.includes("i")) throw new Untranslatable();
    return `\\${(sign === "p") === !caret ? "p" : "P"}{${name}}`;
  }

  private character(): number {
    const [, short, long] = this.take(/\\x(?:([\da-fA-F]{2})|\{([\da-fA-F]{1,5})\})/y) ?? [];
    if (short ?? long) return Number.parseInt((short ?? long) as string, 16);
    const octal = this.take(/\\(0[0-7]{0,2}|[1-7][0-7]{1,2})/y)?.[1];
    if (octal) return Number.parseInt(octal, 8);
    const control = this.take(/\\([atnvfr])/y)?.[1];
    if (control) return CONTROLS[control] as number;
    const [, escaped, plain] = this.take(/\\([^A-Za-z0-9])|([^\\])/suy) ?? [];
    if (!(escaped ?? plain)) throw new Untranslatable();
    return codeOf((escaped ?? plain) as string);
  }

  private literal(code: number): string {
    const ranges = this.folded([[code, code]]);
    if (ranges.length > 1) return `[${printRanges(ranges)}]`;
    return printCharacter(code, "^$\\.*+?()[]{}|");
  }

  /** Adds the other cases, where the `i` flag is on. */
  private folded(ranges: Range[]): Range[] {
    if (!this.flags.includes("i")) return ranges;
    const all = [...ranges];
    for (const [first, last] of ranges) {
      if (last > 0x7f) throw new Untranslatable();
      for (const start of [0x41, 0x61]) {
        const [from, to] = [Math.max(first, start), Math.min(last, start + 25)];
        if (from <= to) all.push([from ^ 0x20, to ^ 0x20]);
      }
    }
    const has = (letter: string) =>
      all.some(([a, b]) => a <= codeOf(letter) && codeOf(letter) <= b);
    // The Kelvin sign and the long s fold to ASCII letters.
    if (has("k")) all.push([0x212a, 0x212a]);
    if (has("s")) all.push([0x17f, 0x17f]);
    return all;
  }

  private take(pattern: RegExp): (string | undefined)[] | undefined {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match ?? undefined;
  }
}

function codeOf(character: string): number {
  return character.codePointAt(0) as number;
}

function complement(ranges: Range[]): Range[] {
  const gaps: Range[] = [];
  let next = 0;
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (first > next) gaps.push([next, first - 1]);
    next = Math.max(next, last + 1);
  }
  return [...gaps, [next, 0x10ffff]];
}

function printRanges(ranges: Range[]): string {
  const print = (code: number) => printCharacter(code, "^\\[]-");
  return ranges.map(([a, b]) => (a === b ? print(a) : `${print(a)}-${print(b)}`)).join("");
}

function printCharacter(code: number, special: string): string {
  if (code < 0x20 || code === 0x7f) return `\\x${code.toString(16).padStart(2, "0")}`;
  const character = String.fromCodePoint(code);
  return special.includes(character) ? `\\${character}` : character;
}
