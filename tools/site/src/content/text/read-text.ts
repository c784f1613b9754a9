import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { InputError } from "@kindsmith/core/input-error";

/** A Markdown file's text, with `\n` at the end of each line and no byte order mark. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new InputError("cannot be read; save the file as UTF-8", { file });
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

export const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;
