import { positionsIn } from "@kindsmith/runtime/internal";
import { parseJson } from "@kindsmith/runtime/v1";
import type { YamlDocument } from "@kindsmith/runtime/yaml";
import { InputError } from "../../input-error.js";
import { explainSyntax, offsetIn, outlineJson } from "./json-outline.js";
import { MAX_DEPTH } from "./limits.js";

const NOT_SPACE = /[^ \t\r\n]/g;
const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

const isOpeningBracket = (code: number) => code === 0x5b || code === 0x7b;
const isClosingBracket = (code: number) => code === 0x5d || code === 0x7d;

type Fail = (cause: string, offset: number) => never;

/** Reads JSON values that follow each other, as `jq` and `kubectl --watch` print them. */
export function parseJsonDocuments(text: string, file: string): YamlDocument[] {
  const positionOf = positionsIn(text);
  const fail = (cause: string, offset: number): never => {
    throw new InputError(`invalid JSON: ${cause}`, { file, ...positionOf(offset) });
  };
  const documents: YamlDocument[] = [];
  for (let next = 0; ; ) {
    NOT_SPACE.lastIndex = next;
    const start = NOT_SPACE.exec(text)?.index;
    if (start === undefined) return documents;
    const { end, members } = findEnd(text, start, fail);
    const value = parse(text, start, end, fail);
    next = end;
    if (value === null) continue;
    let known: ReturnType<typeof outlineJson> | undefined;
    const outline = () => {
      known ??= outlineJson(text.slice(start, end));
      return known;
    };
    documents.push({
      value,
      locate: (path) => positionOf(start + (path.length > 0 ? offsetIn(outline().root, path) : 0)),
      get duplicates() {
        if (countMembers(value) === members) return [];
        return outline().duplicates.map(({ path, offset }) => ({
          path,
          ...positionOf(start + offset),
        }));
      },
    });
  }
}

function parse(text: string, start: number, end: number, fail: Fail): unknown {
  try {
    return parseJson(text.slice(start, end));
  } catch {
    return explainSyntax(text.slice(start), (cause, offset) => fail(cause, start + offset));
  }
}

/** Finds where a value ends and counts its members, without judging its syntax. */
function findEnd(text: string, start: number, fail: Fail) {
  let [depth, members] = [0, 0];
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COLON) members++;
    else if (isOpeningBracket(code)) {
      if (++depth > MAX_DEPTH) fail(`values are nested more than ${MAX_DEPTH} levels deep`, at);
    } else if (isClosingBracket(code) && --depth <= 0) return { end: at + 1, members };
  }
  return { end: text.length, members };
}

function endOfString(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function countMembers(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = children === value ? 0 : children.length;
  for (const child of children) count += countMembers(child);
  return count;
}
