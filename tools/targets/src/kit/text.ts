import { printableProse } from "@kindsmith/core/printable";

/** Indents every line that is not empty. */
export function indent(text: string, spaces = 2): string {
  const pad = " ".repeat(spaces);
  const rest = text.replace(/\n(?=[^\n])/g, `\n${pad}`);
  return text === "" || text.startsWith("\n") ? rest : pad + rest;
}

/** Makes all line breaks `\n`, and drops the characters that hide or reorder source text. */
export function plainText(text: string): string {
  return (/[^\n -~]/.test(text) ? printableProse(text) : text).trim();
}

/**
 * Text as line comments, with a line break after each, or nothing when there is nothing to say.
 *
 * @param marker what starts a comment, such as `//` or `#`
 */
export function lineComment(text: string | undefined, marker: string): string {
  const lines = plainText(text ?? "").split("\n");
  // The space keeps a line from becoming a directive, such as `//go:embed` or `#!`.
  return lines.join("") ? lines.map((line) => `${`${marker} ${line}`.trimEnd()}\n`).join("") : "";
}
