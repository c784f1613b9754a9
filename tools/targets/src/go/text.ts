import { lineComment, plainText, stringLiteral } from "../kit/index.js";

export interface Documented {
  description?: string;
  deprecated?: string;
}

/** Go has no escape for half of a surrogate pair, and reads one in JSON as U+FFFD. */
export function goString(text: string): string {
  return stringLiteral(text.replace(/\p{Cs}/gu, "\ufffd"));
}

export function fieldComment(subject: Documented): string {
  return comment(textOf(subject));
}

/**
 * gofmt rewrites the comment of a top-level declaration where it sees lists, code, headings, links
 * or doubled quotes. This one is plain paragraphs, which it leaves alone.
 */
export function declarationComment(subject: Documented): string {
  const paragraphs = textOf(subject)
    .replace(/[^\S\n]+/g, " ")
    .replace(/^ | $/gm, "")
    .replace(/``+/g, "`")
    .replaceAll("''", '""')
    .replace(/^\[.*\]:/gm, "\\$&")
    .split(/\n\n+/);
  const isHeading = (text: string, index: number) =>
    index > 0 &&
    index < paragraphs.length - 1 &&
    /^\p{Lu}(?:.*[\p{L}\p{Nd}])?$/u.test(text) &&
    !/[;:!?+*/=[\]{}_^°&§~%#@<">\\]/.test(text);
  return comment(
    paragraphs.map((text, i) => (isHeading(text, i) ? `${text}.` : text)).join("\n\n"),
  );
}

/** Go's tools know a deprecation by a paragraph that starts with `Deprecated: `. */
function textOf({ description = "", deprecated }: Documented): string {
  const text = plainText(description);
  if (deprecated === undefined || /(?:^|\n\n)Deprecated: /.test(text)) return text;
  return `${text}\n\nDeprecated: ${plainText(deprecated)}`.trim();
}

/** gofmt and vet take these lines for build constraints even after a space. */
export function comment(text: string): string {
  return lineComment(text.replace(/^([^\S\n]*)(\+build|go:build)/gm, "$1\\$2"), "//");
}
