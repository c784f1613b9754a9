import {
  CHOMPING_MODE,
  type ChompingMode,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type ScalarStyle,
} from "js-yaml";
import { resolvePlain } from "./scalars.js";

/** Thrown at anything that is left to the full parser, mistakes included. */
export const UNUSUAL = Symbol("unusual YAML");

const [TAB, NEWLINE, SPACE, HASH] = [0x09, 0x0a, 0x20, 0x23];

// Each of these is sticky, and is tested at one offset.
const MARKER = /(?:---|\.\.\.)[ \t\n]/y;
const LINE_END = /(?: +#[^\n]*| *)\n/y;
const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@`\t]|-[^ \t\n]/y;
const BLOCK_HEADER = /([|>])([1-9]?)([-+]?)/y;
const ESCAPE = /\\(?:[nrt"\\/ \n]|x[\da-fA-F]{2}|u[\da-fA-F]{4})/y;

const CHOMPING: Record<string, ChompingMode> = {
  "-": CHOMPING_MODE.STRIP,
  "+": CHOMPING_MODE.KEEP,
};

const NOT_PLAIN = /\t|:(?: |$)/;
const NOT_ONE_WORD = /[\t :]/;

/** Moves through the lines of block-style YAML, and reads its scalars. */
export class BlockScanner {
  /** The offset of what is read next. */
  at = 0;
  /** The column of a line's content once the scanner is there; -1 at a document's end. */
  indent = -1;

  /** @param text has `\n` for line breaks, and ends in one */
  constructor(readonly text: string) {}

  /** Moves past a sticky pattern, if it matches here. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** Moves from the start of a line to the next content, over empty lines and comments. */
  seek(start: number): void {
    const { text } = this;
    for (let line = start; line < text.length; ) {
      const at = this.afterSpaces(line);
      const code = text.charCodeAt(at);
      if (code === TAB) throw UNUSUAL;
      if (code === NEWLINE || code === HASH) {
        line = text.indexOf("\n", at) + 1;
        continue;
      }
      this.at = at;
      this.indent = at === line && this.matches(MARKER, at) ? -1 : at - line;
      return;
    }
    this.at = text.length;
    this.indent = -1;
  }

  /** Moves to the next content, if no more than a comment is left of this line. */
  endLine(): boolean {
    if (!this.skip(LINE_END)) return false;
    this.seek(this.at);
    return true;
  }

  afterSpaces(start: number): number {
    let at = start;
    while (this.text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  /**
   * Reads a scalar, and moves to the content after it.
   *
   * @param parent the column of the key or the dash that it belongs to
   */
  scalar(parent: number): unknown {
    const first = this.text[this.at];
    if (first === "|" || first === ">") return this.block(parent);
    if (first !== '"' && first !== "'") return this.plain(parent);
    const value = this.quoted();
    if (!this.endLine()) throw UNUSUAL;
    return value;
  }

  /** Reads a quoted scalar, and stops after its closing quote. */
  quoted(): string {
    const { text } = this;
    const quote = text[this.at];
    const start = ++this.at;
    let literal = true;
    for (; this.at < text.length; literal = false) {
      this.skip(quote === '"' ? /[^"\\\n]*/y : /[^'\n]*/y);
      if (text[this.at] === "\\") {
        if (!this.skip(ESCAPE)) break;
      } else if (text[this.at] === "\n") this.at++;
      else if (quote === "'" && text[this.at + 1] === "'") this.at += 2;
      else if (literal) return text.slice(start, this.at++);
      else {
        const style = quote === '"' ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.SINGLE_QUOTED;
        return this.decode(style, start, this.at++);
      }
      if (text[this.at - 1] === "\n" && text[this.at] !== " " && text[this.at] !== "\n") break;
    }
    throw UNUSUAL;
  }

  private plain(parent: number): unknown {
    if (!this.matches(PLAIN_START, this.at)) throw UNUSUAL;
    let value = "";
    for (;;) {
      const end = this.text.indexOf("\n", this.at);
      const line = this.text.slice(this.at, end);
      const words = NOT_ONE_WORD.test(line) ? wordsIn(line) : line;
      value += words;
      this.seek(end + 1);
      if (this.indent <= parent) return finite(resolvePlain(value));
      // The scalar goes on. Lines are joined by a space, or by the empty lines between them.
      if (this.at - this.indent === end + 1 && words === line) value += " ";
      else {
        const gap = this.text.slice(end - line.length + words.length, this.at).replaceAll(" ", "");
        if (gap.includes("#")) throw UNUSUAL;
        value += gap.slice(1) || " ";
      }
    }
  }

  private block(parent: number): string {
    const { text } = this;
    BLOCK_HEADER.lastIndex = this.at;
    const [header = "", sign, width, chomp] = BLOCK_HEADER.exec(text) ?? [];
    this.at += header.length;
    if (!this.skip(LINE_END)) throw UNUSUAL;
    const start = this.at;
    const indent = width ? parent + Number(width) : this.afterSpaces(start) - start;
    if (!width && (indent <= parent || text.charCodeAt(start + indent) === NEWLINE)) throw UNUSUAL;
    const lines: string[] = [];
    let end = start;
    while (end < text.length) {
      const at = this.afterSpaces(end);
      if (at - end < indent && text.charCodeAt(at) !== NEWLINE) break;
      const lineEnd = text.indexOf("\n", at);
      lines.push(text.slice(end + indent, lineEnd));
      end = lineEnd + 1;
    }
    // The text's last line break may be ours.
    if (chomp === "+" && end === text.length) throw UNUSUAL;
    this.seek(end);
    if (sign === ">") return this.decode(SCALAR_STYLE.FOLDED_BLOCK, start, end, indent, chomp);
    while (chomp !== "+" && lines.at(-1) === "") lines.pop();
    if (chomp !== "-") lines.push("");
    return lines.join("\n");
  }

  private matches(pattern: RegExp, at: number): boolean {
    pattern.lastIndex = at;
    return pattern.test(this.text);
  }

  /** Escapes and folding are the full parser's. */
  private decode(style: ScalarStyle, start: number, end: number, indent = -1, chomp = ""): string {
    return getScalarValue(this.text, {
      type: EVENT_ID.SCALAR,
      valueStart: start,
      valueEnd: end,
      anchorStart: -1,
      anchorEnd: -1,
      tagStart: -1,
      tagEnd: -1,
      style,
      chomping: CHOMPING[chomp] ?? CHOMPING_MODE.CLIP,
      indent,
      fast: false,
    });
  }
}

/** One line of a plain scalar, without its comment and the spaces at its end. */
function wordsIn(line: string): string {
  const comment = line.indexOf(" #");
  let end = comment < 0 ? line.length : comment;
  while (line.charCodeAt(end - 1) === SPACE) end--;
  const words = line.slice(0, end);
  if (NOT_PLAIN.test(words)) throw UNUSUAL;
  return words;
}

export function finite(value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw UNUSUAL;
  return value;
}
