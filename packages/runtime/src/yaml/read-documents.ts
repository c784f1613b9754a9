import type { PathStep } from "../path.js";
import { Cursor } from "./cursor.js";
import { type Position, type YamlDocument, YamlError } from "./document.js";
import { DocumentReader } from "./document-reader.js";
import { positionsIn } from "./positions.js";
import { type AliasTotals, type MemberOffsets, Values } from "./values.js";

/** Control characters, and those that are line breaks in YAML 1.1 but not in `Cursor`. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const UNUSUAL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;

/** Reads a text as kubectl does: it cuts it at each `---` line, then reads each part alone. */
export function readDocuments(given: string): YamlDocument[] {
  const text = given.replace(/^\ufeff/, "").replace(/\r\r?\n/g, "\n");
  const positionOf = positionsIn(text);
  const aliasTotals = { values: 0, characters: 0 };
  const documents: YamlDocument[] = [];
  for (const { start, end } of partsOf(text, positionOf)) {
    const positionInPart = (offset: number) => positionOf(Math.min(start + offset, text.length));
    const part = prepared(text.slice(start, end), positionInPart);
    const document = readDocument(part, positionInPart, aliasTotals);
    if (document.value !== null) documents.push(document);
  }
  return documents;
}

function partsOf(text: string, positionOf: (offset: number) => Position) {
  const parts: { start: number; end: number }[] = [];
  const nextSeparator = (from: number) => text.indexOf("\n---", from) + 1 || text.length;
  let start = 0;
  for (let at = text.startsWith("---") ? 0 : nextSeparator(0); at < text.length; ) {
    const end = text.indexOf("\n", at) + 1 || text.length;
    if (!/^[\s\x85]*(#|$)/.test(text.slice(at + 3, end))) {
      const reason = "kubectl takes only a comment after ---; start the document on the next line";
      throw new YamlError(reason, positionOf(at));
    }
    // With nothing before it, the line stays in its part, where it must be YAML's own marker.
    if (at > start) {
      parts.push({ start, end: at });
      start = end;
    }
    at = nextSeparator(at);
  }
  if (start < text.length) parts.push({ start, end: text.length });
  return parts;
}

/** A part as `Cursor` wants it, with each character at the offset that it had. */
function prepared(part: string, positionOf: (offset: number) => Position): string {
  const text = part.replace(UNUSUAL, (character, offset: number) => {
    if (character === "\r" || character === "\x85") return "\n";
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    throw new YamlError(`the character U+${code} is not allowed`, positionOf(offset));
  });
  // Unlike +, join gives a flat string, whose characters are quicker to read.
  return [text, part.endsWith("\n") || part.endsWith("\r") ? "" : "\n", "\0"].join("");
}

function readDocument(
  text: string,
  positionOf: (offset: number) => Position,
  aliasTotals: AliasTotals,
): YamlDocument {
  const read = (locatesAll: boolean) => {
    const cursor = new Cursor(text, positionOf);
    if (text.startsWith("\ufeff")) cursor.at = cursor.lineStart = 1;
    const values = new Values(cursor, aliasTotals, locatesAll);
    const { value, start, ignoredFrom } = new DocumentReader(cursor, values).readRoot();
    return { value, start, ignoredFrom, offsets: values.offsets, duplicates: values.duplicates };
  };
  const { value, start, ignoredFrom, offsets, duplicates } = read(false);
  const itemOffsets = offsets.get((value as { items?: unknown } | null)?.items);
  // Offsets take more memory than the values and are seldom asked for, so they cost a second reading.
  let located: { value: unknown; offsets: MemberOffsets } | undefined;

  function offsetOf(path: readonly PathStep[]): number {
    if (path.length === 0) return start;
    const item = path.length === 2 && path[0] === "items" && itemOffsets?.get(path[1] as PathStep);
    if (item) return item;
    located ??= read(true);
    let [current, offset] = [located.value, start];
    for (const step of path) {
      const next = located.offsets.get(current)?.get(step);
      if (next === undefined) break;
      [current, offset] = [(current as Record<PathStep, unknown>)[step], next];
    }
    return offset;
  }

  const document: YamlDocument = {
    value,
    duplicates,
    locate: (path) => positionOf(offsetOf(path)),
  };
  if (ignoredFrom !== undefined) document.ignoredFrom = positionOf(ignoredFrom);
  return document;
}
