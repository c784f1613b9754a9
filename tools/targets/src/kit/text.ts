/** Indents every line that is not empty. */
export function indent(text: string, spaces = 2): string {
  const pad = " ".repeat(spaces);
  const rest = text.replace(/\n(?=[^\n])/g, `\n${pad}`);
  return text === "" || text.startsWith("\n") ? rest : pad + rest;
}

/** Makes all line breaks `\n`, and drops the characters that hide or reorder source text. */
export function plainText(text: string): string {
  if (!/[^\n -~]/.test(text)) return text.trim();
  return text
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufeff]|\p{Cs}/gu, "")
    .trim();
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
