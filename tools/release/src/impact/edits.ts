import { isUtf8 } from "node:buffer";
import { groupBy } from "@kindsmith/core/model/collections";
import { transact } from "@kindsmith/core/output/transaction";

/** A file's text as it was read, without a byte order mark. */
export interface Editable {
  file: string;
  bytes: Uint8Array;
  text: string;
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** The certain changes to one file, whose result has been checked. */
export interface Edit {
  source: Editable;
  text: string;
}

/** Undefined for a file that could not be written back in its own encoding. */
export function editable(file: string, bytes: Uint8Array): Editable | undefined {
  return isUtf8(bytes) ? { file, bytes, text: new TextDecoder().decode(bytes) } : undefined;
}

/** Undefined if two replacements overlap. One that is given twice counts once. */
export function replaced(text: string, replacements: Replacement[]): string | undefined {
  let [result, done] = ["", 0];
  for (const each of inOrder(replacements)) {
    if (each.start < done) return undefined;
    result += text.slice(done, each.start) + each.text;
    done = each.end;
  }
  return result + text.slice(done);
}

/** Where an offset in the edited text was before. One in a new text gives the start of the old. */
export function offsetBefore(offset: number, replacements: Replacement[]): number {
  let before = offset;
  for (const { start, end, text } of inOrder(replacements)) {
    if (before < start + text.length) return Math.min(before, start);
    before += end - start - text.length;
  }
  return before;
}

function inOrder(replacements: Replacement[]): Replacement[] {
  const distinct = new Map(replacements.map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort((a, b) => a.start - b.start);
}

/** Writes all files or none, and gives their names. */
export async function applyEdits(edits: Edit[]): Promise<string[]> {
  const byFile = groupBy(edits, ({ source }) => source.file);
  await transact((transaction) => {
    for (const [file, [{ source, text }]] of byFile as Map<string, [Edit]>) {
      const mark = source.bytes[0] === 0xef && source.bytes[1] === 0xbb ? "\ufeff" : "";
      transaction.edit(file, source.bytes, mark + text);
    }
  });
  return [...byFile.keys()].sort();
}

/**
 * Puts the members of `key: { … }` in its place, in YAML's flow style, JSON or TypeScript.
 *
 * @param open the offset of `{`, as `close` is that of `}`
 */
export function liftBraces(text: string, key: number, open: number, close: number): Replacement[] {
  const inner = text.slice(open + 1, close);
  const indentOf = (offset: number) =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  const deeper = indentOf(open + 1 + inner.search(/\S/));
  const members = inner
    .trim()
    .replace(/,$/, "")
    .replaceAll(`\n${deeper}`, `\n${indentOf(key)}`);
  // What follows the brace must not end up in a comment.
  const ending = /(\/\/|#)[^\n]*$/.test(members) ? /\s*$/.exec(inner)?.[0] : "";
  const hasComma = /,\s*(\/\/|#)[^\n]*$/.test(members) && text[close + 1] === ",";
  if (hasComma)
    return [
      {
        start: key,
        end: close + 2,
        text: members + (/\r?\n/y.test(text.slice(close + 2, close + 4)) ? "" : ending),
      },
    ];
  return [{ start: key, end: close + 1, text: members + ending }];
}
