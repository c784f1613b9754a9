// Nearly all manifests and CRDs keep to a small part of YAML, which this reads in one pass, several
// times faster than the full parser. It reports no mistakes: whatever it does not know to be right,
// it leaves to that parser. Tests hold the two to the same values.
import { BlockScanner, finite, UNUSUAL } from "./block-scanner.js";
import type { Position, YamlDocument } from "./document.js";
import { positionsIn } from "./positions.js";
import { resolvePlain } from "./scalars.js";

/** A document that knows only where it starts. */
export interface Root extends Omit<YamlDocument, "locate"> {
  start: Position;
}

const MAX_DEPTH = 100;
const UNUSUAL_CHARACTER = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;

// Each of these is sticky, and is tested at one offset.
const KEY = /(?:[\w./$][\w./$-]{0,999}|"[^"\\\n]{0,999}"|'[^'\n]{0,999}'):(?=[ \n])/y;
const DASH = /-(?=[ \n])/y;
const DOCUMENT_START = /---/y;
const EMPTY_MAPPING = /\{ *\}/y;
const FLOW_WORD = /-?[\w./][\w./=-]*/y;
const FLOW_END = / *\]/y;
const FLOW_COMMA = / *, */y;

/** The documents that hold something; undefined when the text is for the full parser. */
export function readBlockYaml(source: string): Root[] | undefined {
  const lines = source.includes("\r") ? source.replaceAll("\r\n", "\n") : source;
  if (UNUSUAL_CHARACTER.test(lines)) return undefined;
  try {
    return readRoots(new BlockScanner(lines.endsWith("\n") ? lines : `${lines}\n`));
  } catch (error) {
    if (error === UNUSUAL) return undefined;
    throw error;
  }
}

function readRoots(scanner: BlockScanner): Root[] {
  const roots: Root[] = [];
  const positionOf = positionsIn(scanner.text);
  scanner.seek(0);
  while (scanner.at < scanner.text.length) {
    if (scanner.indent < 0) {
      if (!scanner.skip(DOCUMENT_START) || !scanner.endLine()) throw UNUSUAL;
      continue;
    }
    const start = positionOf(scanner.at);
    const value = readCollection(scanner, 0);
    if (!value || scanner.indent >= 0) throw UNUSUAL;
    roots.push({ value, start, duplicates: [] });
  }
  return roots;
}

/** Reads the mapping or the sequence that starts at the scanner's column, if one does. */
function readCollection(scanner: BlockScanner, depth: number): object | undefined {
  if (depth > MAX_DEPTH) throw UNUSUAL;
  const key = readKey(scanner);
  return key === undefined ? readSequence(scanner, depth) : readMapping(scanner, key, depth);
}

function readKey(scanner: BlockScanner): string | undefined {
  const { text, at } = scanner;
  if (!scanner.skip(KEY)) return undefined;
  if (text[at] === '"' || text[at] === "'") return text.slice(at + 1, scanner.at - 2);
  const key = finite(resolvePlain(text.slice(at, scanner.at - 1)));
  if (key === null) throw UNUSUAL;
  return String(key);
}

function readMapping(scanner: BlockScanner, first: string, depth: number): object {
  const { indent } = scanner;
  const mapping: Record<string, unknown> = {};
  for (let key: string | undefined = first; ; key = readKey(scanner)) {
    if (key === undefined || key === "__proto__" || Object.hasOwn(mapping, key)) throw UNUSUAL;
    if (!scanner.endLine()) mapping[key] = readInline(scanner, indent);
    else if (scanner.indent > indent) mapping[key] = readNode(scanner, indent, depth);
    // A sequence may stand in the column of its key.
    else mapping[key] = (scanner.indent === indent && readSequence(scanner, depth + 1)) || null;
    if (scanner.indent < indent) return mapping;
    if (scanner.indent > indent) throw UNUSUAL;
  }
}

function readSequence(scanner: BlockScanner, depth: number): unknown[] | undefined {
  const { indent } = scanner;
  const items: unknown[] = [];
  while (scanner.indent === indent && scanner.skip(DASH)) {
    if (!scanner.endLine()) {
      const at = scanner.afterSpaces(scanner.at);
      scanner.indent += at - scanner.at + 1;
      scanner.at = at;
    }
    items.push(scanner.indent > indent ? readNode(scanner, indent, depth) : null);
    if (scanner.indent > indent) throw UNUSUAL;
  }
  return items.length > 0 ? items : undefined;
}

function readNode(scanner: BlockScanner, parent: number, depth: number): unknown {
  return readCollection(scanner, depth + 1) ?? readInline(scanner, parent);
}

/** Reads a value that may follow its key on the same line. */
function readInline(scanner: BlockScanner, parent: number): unknown {
  scanner.at = scanner.afterSpaces(scanner.at);
  const first = scanner.text[scanner.at];
  if (first !== "[" && first !== "{") return scanner.scalar(parent);
  const value = first === "[" ? readWords(scanner) : scanner.skip(EMPTY_MAPPING) && {};
  if (!value || !scanner.endLine()) throw UNUSUAL;
  return value;
}

/** Reads a list in brackets, whose items are single words or are quoted. */
function readWords(scanner: BlockScanner): unknown[] {
  const { text } = scanner;
  const items: unknown[] = [];
  scanner.at = scanner.afterSpaces(scanner.at + 1);
  while (!scanner.skip(FLOW_END)) {
    if (items.length > 0 && !scanner.skip(FLOW_COMMA)) throw UNUSUAL;
    const { at } = scanner;
    if (text[at] === '"' || text[at] === "'") items.push(scanner.quoted());
    else if (scanner.skip(FLOW_WORD)) items.push(finite(resolvePlain(text.slice(at, scanner.at))));
    else throw UNUSUAL;
  }
  return items;
}
