import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { legacyHookDecode as decodeByBom } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../input-error.js";
import { readBytes } from "./files.js";
import { MAX_BYTES, tooLarge } from "./limits.js";

/** The text in a file's bytes, plain or gzipped: UTF-8, or UTF-16 where a byte order mark says so. */
export function decodeText(packed: Uint8Array, file: string): string {
  if (packed.length > MAX_BYTES) throw tooLarge(file);
  const bytes = packed[0] === 0x1f && packed[1] === 0x8b ? gunzip(packed, file) : packed;
  const text = decodeByBom(bytes);
  if (text.includes("\0")) {
    throw new InputError("is binary data, not YAML or JSON in UTF-8", { file });
  }
  // The decoder puts U+FFFD where it cannot read the bytes, which would change a value unseen.
  const damage = text.indexOf("\ufffd");
  if (damage >= 0 && !isUtf8(bytes)) {
    const line = text.slice(0, damage).split("\n").length;
    throw new InputError("a character here cannot be read; save the file as UTF-8", { file, line });
  }
  // Files joined with `cat` keep their marks, at the start of a line.
  return text.includes("\ufeff") ? text.replace(/(^|\n)\ufeff+/g, "$1") : text;
}

/** A file's text, with `\n` at the end of each line. */
export function readText(file: string): string {
  return decodeText(readBytes(file), file).replace(/\r\n?/g, "\n");
}

/** Fails if git has left the marks of a conflict in a text. */
export function checkMerged(text: string, file: string): void {
  const mark = /^(<{7}|>{7})( |$)/m.exec(text);
  if (!mark) return;
  throw new InputError(
    "this is the mark of a merge conflict; resolve it, or take one side with git checkout --ours or --theirs",
    { file, line: text.slice(0, mark.index).split("\n").length },
  );
}

function gunzip(bytes: Uint8Array, file: string): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES, chunkSize: 2 ** 18 });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(file);
    const cause = code === "Z_BUF_ERROR" ? "is cut short" : `is damaged (${message})`;
    throw new InputError(`the gzip data ${cause}`, { file });
  }
}
