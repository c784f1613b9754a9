import { stringifyJson } from "@kindsmith/runtime/v1";

// The one rule for unsafe characters. Text from the input must not steer a terminal with control
// characters, change the order in which a line or a program is shown with bidirectional marks, end a
// line where a reader sees none, or hold half a character.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff]/gu;

const isLayout = (character: string) => character === "\n" || character === "\t";

/** One line that is safe to print. */
export function printable(text: string): string {
  return text.replace(UNSAFE, "\ufffd");
}

/** Lines that are safe to print. They keep their line breaks and tabs. */
export function printableLines(text: string, replacement = "\ufffd"): string {
  return text.replace(UNSAFE, (character) => (isLayout(character) ? character : replacement));
}

/** Prose for a comment or a page: every line break becomes `\n`, and what is unsafe is dropped. */
export function printableProse(text: string): string {
  return printableLines(text.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n"), "");
}

/**
 * JSON that is safe to print. It uses escapes, so a program that parses it loses nothing. Of a
 * string, it is also the literal in JavaScript, Python and Go.
 */
export function printableJson(value: unknown, indent?: number): string {
  return stringifyJson(value, indent).replace(UNSAFE, (character) =>
    isLayout(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
