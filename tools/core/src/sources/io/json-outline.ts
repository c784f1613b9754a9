import { printParseErrorCode, visit } from "jsonc-parser";
import type { Key } from "./node.js";

/** Where the values of one JSON document stand in its text. */
export interface Outline {
  /** The offset of the value, or of its key when it is a member. */
  start: number;
  children?: Map<Key, Outline>;
}

export const COMMENT = "found a comment, which JSON does not allow; remove it";

/** The parser's errors in plain words. None quotes the text, which may be a secret. */
const CAUSES: Record<string, string> = {
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma, or the end of the object or list",
  CloseBraceExpected: "expected a comma or }",
  CloseBracketExpected: "expected a comma or ]",
  InvalidSymbol: "expected a value or a key; text needs double quotes",
  InvalidNumberFormat: "this number is malformed",
  UnexpectedEndOfNumber: "this number is malformed",
  UnexpectedEndOfString: "this text has no closing quote on its line",
  InvalidUnicode: "this text has a \\u escape without four hexadecimal digits",
  InvalidEscapeCharacter: "this text has an unknown escape; write \\\\ for a backslash",
  InvalidCharacter: "this text has a tab or another control character; write it as an escape",
};

/**
 * Finds the positions of the values and the repeated keys in valid JSON. That is much slower than
 * `JSON.parse`, so it is done only when a position is asked for.
 */
export function outlineJson(text: string) {
  const top = new Map<Key, Outline>();
  const open = [top];
  const duplicates: { path: Key[]; offset: number }[] = [];
  let member: Outline | undefined;

  const addValue = (start: number): Outline => {
    const parent = open.at(-1) as typeof top;
    const outline = member ?? { start };
    if (!member) parent.set(parent.size, outline);
    member = undefined;
    return outline;
  };
  const begin = (start: number) => {
    const children = new Map<Key, Outline>();
    addValue(start).children = children;
    open.push(children);
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: (_value, start) => addValue(start),
    onObjectProperty(key, start, _length, _line, _column, pathOfObject) {
      const parent = open.at(-1) as typeof top;
      if (parent.has(key)) duplicates.push({ path: [...pathOfObject(), key], offset: start });
      member = { start };
      parent.set(key, member);
    },
  });
  return { root: top.get(0) as Outline, duplicates };
}

/** Calls `fail` with the first syntax error in a text that `JSON.parse` refuses. */
export function explainSyntax(text: string, fail: (cause: string, offset: number) => never): never {
  const onError = (code: number, offset: number, length: number) => {
    if (/^(\/[/*]|#)/.test(text.slice(offset, offset + 2))) fail(COMMENT, offset);
    const name = printParseErrorCode(code);
    const stoppedAt = name.startsWith("UnexpectedEnd") ? offset + length : offset;
    if (stoppedAt >= text.length)
      fail("the text ends too early; is the file cut short?", text.length);
    fail(CAUSES[name] ?? "expected an object", offset);
  };
  visit(text, { onError }, { disallowComments: true });
  return fail("expected an object", 0);
}

/** The offset of a path's value; for a path that is not there, its nearest parent's. */
export function offsetIn(outline: Outline, path: readonly Key[]): number {
  let current = outline;
  for (const key of path) {
    const child = current.children?.get(key);
    if (!child) break;
    current = child;
  }
  return current.start;
}
