// The parts of an example that depend on no type: text, JSON and gofmt's columns.
import { isPlainLines, type Json, stringifyJson } from "../kit/index.js";
import { goString } from "./text.js";

export function textLiteral(text: string): string {
  return isPlainLines(text) && !text.includes("`") ? `\`${text}\`` : goString(text);
}

/** A value's JSON as a raw string, on several lines if it is long. */
export function jsonLiteral(value: Json, indent: string): string {
  const short = stringifyJson(value);
  const tabs = (spaces: string) => `\n${indent}${"\t".repeat(spaces.length - 1)}`;
  const json = short.length < 60 ? short : stringifyJson(value, 1).replace(/\n */g, tabs);
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `\`${json.replace(/[`\x7f-\x9f\u2028\u2029\ufeff\p{Bidi_Control}]/gu, escaped)}\``;
}

/** The text that base64 stands for, if it is text, and Go would encode it in the same way. */
export function textOfBase64(base64: string): string | undefined {
  try {
    const bytes = atob(base64);
    const encoded = bytes.replace(
      /./gs,
      (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`,
    );
    return btoa(bytes) === base64 ? decodeURIComponent(encoded) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether Go writes a quantity as it is given. `1000m` would become `1`, and the number 1 a string. */
export function isCanonicalQuantity(value: Json): boolean {
  const [, digits, suffix] = /^([1-9]\d{0,5})(m|k|[MGT]|[KMGT]i)?$/.exec(String(value)) ?? [];
  const base = suffix?.endsWith("i") ? 1024 : 1000;
  return value === "0" || (typeof value === "string" && Number(digits) % base > 0);
}

export interface Pair {
  /** Empty for an item of a slice. */
  label: string;
  code: string;
  /** Whether a comment stands between it and the pair before. */
  followsComment: boolean;
}

/** Each pair as a line of its own, with the values in columns where gofmt puts them. */
export function aligned(pairs: Pair[]): string[] {
  const blocks: Pair[][] = [];
  let [last, count, sumOfLogs] = [0, 0, 0];
  for (const pair of pairs) {
    const size = pair.code.includes("\n") ? 0 : new TextEncoder().encode(pair.label).length;
    // A column ends at a value of several lines, and at a key far from the mean of those before it.
    const mean = Math.exp(sumOfLogs / count);
    const isNear = (last <= 40 && size <= 40) || (size / mean > 0.4 && size / mean < 2.5);
    const goesOn = last > 0 && size > 0 && isNear;
    if (!goesOn) [count, sumOfLogs] = [0, 0];
    if (!goesOn || pair.followsComment) blocks.push([]);
    blocks.at(-1)?.push(pair);
    if (size > 0) [count, sumOfLogs] = [count + 1, sumOfLogs + Math.log(size)];
    last = size;
  }
  return blocks.flatMap((block) => {
    const widthOf = ({ label }: Pair) => [...label].length;
    const width = block.reduce((most, pair) => Math.max(most, widthOf(pair)), 0);
    return block.map((pair) =>
      pair.label ? `${pair.label}: ${" ".repeat(width - widthOf(pair))}${pair.code}` : pair.code,
    );
  });
}
