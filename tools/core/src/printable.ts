// Text from the input must not steer a terminal with control characters, nor change the order in
// which a line is shown with bidirectional marks.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const isLayout = (character: string) => character === "\n" || character === "\t";

/** One line that is safe to print. */
export function printable(text: string): string {
  return text.replace(UNSAFE, "\ufffd");
}

/** Lines that are safe to print. They keep their line breaks and tabs. */
export function printableLines(text: string): string {
  return text.replace(UNSAFE, (character) => (isLayout(character) ? character : "\ufffd"));
}

/** JSON that is safe to print. It uses escapes, so a program that parses it loses nothing. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNSAFE, (character) =>
    isLayout(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
