import { readBytes } from "@kindsmith/core/sources/io/files";
import { decodeText } from "@kindsmith/core/sources/io/text";

/** A file's text, with `\n` at the end of each line. */
export function readText(file: string): string {
  return decodeText(readBytes(file), file).replace(/\r\n?/g, "\n");
}

export const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;
