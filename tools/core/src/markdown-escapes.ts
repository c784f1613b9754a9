/** Keeps text as text in CommonMark, on GitHub and in MDX, with no more backslashes than that takes. */

/** What is markup wherever it stands. Text may be followed by anything, so its end is no safe place. */
const MARKUP = new RegExp(
  [
    /\\(?=[!-/:-@[-`{-~]|$)/, // An escape.
    /[`{]/, // Code, and an expression of MDX.
    /<(?! )/, // A tag.
    /&(?=#?\w+;)/, // An entity.
    /\](?=[(:])/, // A link, or its definition.
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Emphasis, a deletion and a formula each start and end with a run of one of these. */
const DELIMITERS = /([*_~$])\1*/g;

/** GitHub makes a link of all this, and reads no escape and no code inside it. */
const ADDRESS = /(?:https?:\/\/|www\.)\S*/gi;

/** The delimiters that a line has at most once, so that they cannot make a pair. */
export function loneDelimitersIn(line: string): string[] {
  return [..."*_~$"].filter((mark) => line.indexOf(mark) === line.lastIndexOf(mark));
}

/**
 * Escapes a part of a line.
 *
 * @param lone the delimiters that need no escape, if the whole line is known
 */
export function escapedPart(text: string, lone?: string[]): string {
  return text
    .replace(/[\r\n]+/g, " ")
    .replace(MARKUP, "\\$&")
    .replace(DELIMITERS, (run, mark: string, index: number, whole: string) => {
      const around = `${whole[index - 1] ?? ""}${whole[index + run.length] ?? ""}`;
      const isHarmless =
        lone?.includes(mark) ||
        (mark !== "$" && around === "  ") ||
        (mark === "_" && /^[a-z\d]{2}$/i.test(around));
      return isHarmless ? run : `\\${mark}`.repeat(run.length);
    })
    .replace(ADDRESS, (address, index: number, whole: string) => {
      const touchesNextPart = lone !== undefined && index + address.length === whole.length;
      const isUnsafe = address.includes("\\") || touchesNextPart;
      return isUnsafe ? address.replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&") : address;
    });
}

/** Keeps a line from starting a list, a heading or any other block. */
export function asParagraph(line: string): string {
  return (
    line
      .trimStart()
      .replace(/^(?:[-+*]|#{1,6})(?=\s|$)|^[-\s]+$|^>|^::|^~~~|^\[(?:[ xX]|!\w+)\](?!\()/, "\\$&")
      .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2")
      // MDX would take the line for JavaScript.
      .replace(/^(im|ex)port /, "$1port&#32;")
  );
}

/** Text that may stand anywhere but in a link. */
export function escaped(text: string): string {
  return asParagraph(escapedPart(text.trimStart()));
}

/** In a link's text, any bracket could end the link. */
export function escapedInLink(text: string): string {
  return text
    .split(/([[\]])/)
    .map((part, index) => (index % 2 === 1 ? `\\${part}` : escapedPart(part)))
    .join("");
}

/** Escapes all of a message but its code, which stands between backticks. */
export function markdownText(message: string): string {
  // Notes end up in pull requests, where `@name` would notify a person.
  const prose = (part: string) => escapedPart(part).replace(/@(?=\w)/g, "@\u200b");
  const parts = message.split("`").map((part, index) => (index % 2 ? part : prose(part)));
  return asParagraph(parts.join("`"));
}
