// CEL's string extensions and Kubernetes' regular expression functions.
import { re2 } from "../re2.js";
import { type Library, Opaque, refuse } from "./values.js";

function replace(text: string, from: string, to: string, limit = -1n): string {
  const parts = from === "" ? ["", ...text, ""] : text.split(from);
  const count = limit < 0n ? parts.length : Number(limit) + 1;
  return [parts.slice(0, count).join(to), ...parts.slice(count)].join(from);
}

/** A value as `%s` writes it. */
function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (value instanceof Map)
    return `{${[...value].map((pair) => pair.map(show).join(": ")).join(", ")}}`;
  if (value instanceof Date) return value.toISOString().replace(".000", "");
  return value instanceof Opaque ? value.text : String(value);
}

const RADIX: Record<string, number> = { d: 10, b: 2, o: 8, x: 16, X: 16 };

function format(template: string, values: unknown[]): string {
  let next = 0;
  return template.replace(/%(?:\.(\d+))?(.)/g, (_, digits = "6", verb: string) => {
    if (verb === "%") return verb;
    const value = values[next++];
    if (verb === "s") return show(value);
    if (verb === "f") return Number(value).toFixed(Number(digits));
    if (typeof value !== "bigint" || !RADIX[verb]) throw new Error(`%${verb} is not supported`);
    const text = value.toString(RADIX[verb]);
    return verb === "X" ? text.toUpperCase() : text;
  });
}

export const strings: Library = {
  matches: (text: string, pattern: string) => re2.test(pattern, stringOnly(text)),
  find: (text: string, pattern: string) => re2.findAll(pattern, text)[0] ?? "",
  findAll: (text: string, pattern: string, limit = -1n) =>
    re2.findAll(pattern, text).slice(0, limit < 0n ? undefined : Number(limit)),
  charAt(text: string, index: bigint) {
    return [...text, ""][Number(index)] ?? refuse("an index is out of range");
  },
  substring(text: string, start: bigint, end?: bigint) {
    const characters = [...text];
    const [from, to] = [Number(start), Number(end ?? characters.length)];
    if (from < 0 || from > to || to > characters.length) refuse("an index is out of range");
    return characters.slice(from, to).join("");
  },
  lowerAscii: (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  upperAscii: (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  join: (parts: string[], separator = "") => parts.join(separator),
  replace,
  format,
  "strings.quote": (text: string) => JSON.stringify(text),
  string(value: unknown) {
    if (value instanceof Uint8Array) return new TextDecoder().decode(value);
    return show(value);
  },
};

/** An int-or-string that holds an integer has no string methods, on the server either. */
function stringOnly(value: unknown): string {
  return typeof value === "string" ? value : refuse("a value is not a string");
}
