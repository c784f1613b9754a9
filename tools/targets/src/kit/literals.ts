import type { Json } from "@kindsmith/core/model/api";
import { printableLines } from "@kindsmith/core/printable";

/** The YAML's comments on a value and on all that it holds, without their `#`. */
export interface Comments {
  above?: string;
  /** At the end of the value's first line. */
  beside?: string;
  below?: string;
  /** By key, or by a list's index as a string. */
  inside?: Map<string, Comments>;
}

/** How a language spells JSON's values. */
export interface LiteralSyntax {
  indent: string;
  /** What stands inside the braces of an object on one line. */
  padding: string;
  /** Whether a list of one object shares that object's lines, as in `[{`. */
  hugs?: boolean;
  key(name: string): string;
  scalar(value: Exclude<Json, object>): string;
  /** Text as lines of comment, each with its line break, as `lineComment` gives them. */
  comment(text: string): string;
}

/** Whether a value is several lines of text that can stand in a program without escapes. */
export function isPlainLines(value: unknown): value is string {
  // Editors trim the blanks at the end of a line, which would change the text.
  const isFragile = (text: string) => /[ \t]\n/.test(text) || printableLines(text) !== text;
  return typeof value === "string" && /\n[^\n]/.test(value) && !isFragile(value);
}

/** A statement or a member, with the comments around it. Only its first line is indented. */
export function commented(
  code: string,
  { above, beside, below }: Comments = {},
  comment: LiteralSyntax["comment"],
  indent = "",
): string {
  const lines = (text?: string) => (text ? comment(text).replace(/^(?=.)/gm, indent) : "");
  const fitsBeside = beside && !`${code}${beside}`.includes("\n");
  // Python's style asks for two spaces before a `#`.
  const after = fitsBeside ? ` ${comment(beside).replace(/^#/, " #")}`.trimEnd() : "";
  const line = indent + code + after;
  return `${lines(above)}${fitsBeside ? "" : lines(beside)}${line}\n${lines(below)}`.slice(0, -1);
}

/** The comments on all that a value holds but the given keys, so that none is lost with its key. */
export function commentsLeftOut(comments: Comments | undefined, written: string[] = []): string {
  const kept = new Set(written);
  return [...(comments?.inside ?? [])]
    .filter(([key]) => !kept.has(key))
    .flatMap(([, each]) => [each.above, each.beside, commentsLeftOut(each), each.below])
    .filter(Boolean)
    .join("\n");
}

/**
 * A list, an object or a call's arguments: on one line if that fits and has no comments.
 *
 * @param members the code of each by its key, written for one more level of indentation
 * @param place the indentation of the first line, and the columns that are left on it
 */
export function bracketed(
  [open, close]: [string, string],
  members: [key: string, code: string][],
  syntax: LiteralSyntax,
  place: { indent: string; room: number; comments?: Comments | undefined },
): string {
  const { indent, room, comments } = place;
  const padding = open === "{" && members.length > 0 ? syntax.padding : "";
  const line = `${open}${padding}${members.map(([, code]) => code).join(", ")}${padding}${close}`;
  const fits = members.length === 0 || (line.length < room && !line.includes("\n"));
  if (fits && !comments?.inside?.size) return line;
  const inner = indent + syntax.indent;
  const lines = members.map(
    ([key, code]) =>
      `${commented(`${code},`, comments?.inside?.get(key), syntax.comment, inner)}\n`,
  );
  const keys = members.map(([key]) => key);
  const others = syntax.comment(commentsLeftOut(comments, keys)).replace(/^(?=.)/gm, inner);
  return `${open}\n${others}${lines.join("")}${indent}${close}`;
}

/**
 * A JSON value as a person would lay it out, with the comments inside it.
 *
 * @param start where it stands; by default its outermost brackets are always on two lines
 */
export function dataLiteral(
  data: Json,
  syntax: LiteralSyntax,
  width: number,
  comments?: Comments,
  start = { indent: "", column: width },
): string {
  if (typeof data !== "object" || data === null) return syntax.scalar(data);
  const { indent, column } = start;
  const isList = Array.isArray(data);
  const write = (key: string, item: Json, at: typeof start) =>
    dataLiteral(item, syntax, width, comments?.inside?.get(key), at);

  const [only] = isList && data.length === 1 ? data : [];
  const { above, beside, below } = comments?.inside?.get("0") ?? {};
  if (syntax.hugs && only && typeof only === "object" && !(above || beside || below)) {
    return `[${write("0", only, { indent, column: column + 2 })}]`;
  }
  const inner = indent + syntax.indent;
  const members = Object.entries(data).map(([key, item]): [string, string] => {
    const label = isList ? "" : `${syntax.key(key)}: `;
    return [key, label + write(key, item, { indent: inner, column: inner.length + label.length })];
  });
  const place = { indent, room: width - column, comments };
  return bracketed(isList ? ["[", "]"] : ["{", "}"], members, syntax, place);
}
