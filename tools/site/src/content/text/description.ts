import { printableProse } from "@kindsmith/core/printable";
import MarkdownIt, { type StateInline, type Token } from "markdown-it";
import type { Html } from "../../shared/pages";
import { escapeHtml } from "./html";

// Descriptions are Go comments that use some Markdown. In them `*`, `_`, `\`, `&` and `<` nearly
// always stand for themselves, so only the rules that authors do mean are on.
const markdown = new MarkdownIt("zero", { linkify: true })
  .enable(["list", "fence", "code", "blockquote", "heading", "table"])
  .enable(["newline", "backticks", "link", "autolink", "linkify"]);
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false }).add("//", null).add("ftp:", null);
markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
markdown.normalizeLinkText = (url) => url;
markdown.inline.ruler.push("marked", emphasis);
Object.assign(markdown.renderer.rules, {
  // A description's headings are no part of the page's outline.
  heading_open: () => "<p><strong>",
  heading_close: () => "</strong></p>\n",
  fence: preformatted,
  code_block: preformatted,
});

function preformatted(tokens: { content: string }[], index: number): Html {
  return `<pre>${escapeHtml(tokens[index]?.content.trimEnd() ?? "")}</pre>\n`;
}

/** Marks count only around whole words, so that `*.a.io` and `max_surge` stay as they are. */
const EMPHASIS =
  /\*\*(\w[^*`]*?)\*\*|([*_])(\p{L}(?:[^*_`\n]*[^\s*_`])?)\2(?=[.,;:!?)]*(?:\s|$))/uy;

function emphasis(state: StateInline, silent: boolean): boolean {
  if (/[^\s(]/.test(state.src[state.pos - 1] ?? "")) return false;
  EMPHASIS.lastIndex = state.pos;
  const [whole, bold, , italic] = EMPHASIS.exec(state.src) ?? [];
  if (!whole || state.pos + whole.length > state.posMax) return false;
  if (!silent) {
    const tag = bold ? "strong" : "em";
    state.push(`${tag}_open`, tag, 1);
    state.push("text", "", 0).content = (bold ?? italic) as string;
    state.push(`${tag}_close`, tag, -1);
  }
  state.pos += whole.length;
  return true;
}

const rendered = new Map<string, Html>();

/** A description from a spec, with its paragraphs, lists, code and web links, and nothing else. */
export function renderDescription(text: string | undefined): Html {
  if (!text) return "";
  let html = rendered.get(text);
  if (html === undefined) {
    html = markdown.render(restoreLayout(text)).replaceAll(JOINER, "").trim();
    rendered.set(text, html);
  }
  return html;
}

/** The same reading of a description, for output other than HTML. */
export function descriptionTokens(text: string): Token[] {
  return markdown.parse(restoreLayout(text), {});
}

/** One line of text in which only backticks have a meaning. */
export function renderInline(text: string): Html {
  return escapeHtml(text).replace(/`([^`]+)`/g, "<code>$1</code>");
}

/** Invisible, and keeps what follows from being read as Markdown. */
export const JOINER = "\u2060";
const FENCE = /^\s*(```+[^`]*|~~~+.*)$/;

function restoreLayout(text: string): string {
  const lines = printableProse(text)
    // `handlers[i]()` is a call, not a link to nowhere.
    .replace(/\](?=\(\s*(<>|\)))/g, `]${JOINER}`)
    .split("\n");
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? [index] : []));
  const unclosed = fences.length % 2 === 1 ? fences.pop() : undefined;
  let fenced = false;
  return lines
    .map((line, index) => {
      if (index === unclosed) return JOINER + line;
      if (fences.includes(index)) fenced = !fenced;
      if (fenced || FENCE.test(line)) return line;
      // A comparison, not a quotation.
      if (/^\s*>\S/.test(line)) return JOINER + line;
      // Go indents a list with a tab, which Markdown would take for code.
      return unflatten(line.replace(/^\t\s*(?=([-*]|\d+\.) )/, " "));
    })
    .join("\n");
}

/** Kubernetes' generator joins a comment's lines, and with them the items of its lists. */
function unflatten(line: string): string {
  if (/^(\t| {4})/.test(line)) return line;
  const numbered = /(?:^ *|[:.] +)1([.)]) .*? 2\1 /.exec(line);
  if (numbered) {
    let next = 1;
    return line.replace(/(?:^ *| +)(\d+)([.)]) /g, (marker, number, mark) =>
      Number(number) === next ? `\n${next++}${mark} ` : marker,
    );
  }
  const first = /(?:^ *|(?<=:) +|(?<=\.) +(?=([-*]) .*\. \1 ))([-*]) (?=\S)/.exec(line);
  if (!first) return line;
  const marker = `\\${first[2]}`;
  const rest = line.slice(first.index + first[0].length);
  const sentences = splitOutsideCode(rest, `(?<=[.;]) +${marker} `);
  const phrases = splitOutsideCode(rest, ` +${marker} `);
  // A single dash inside an item is punctuation: "- name - what it means".
  const listed = phrases.length > 2 || first.index > 0 || marker === "\\*";
  const items = sentences.length > 1 || !listed ? sentences : phrases;
  if (first.index === 0 && items.length === 1) return line;
  const lead = first.index > 0 ? [line.slice(0, first.index)] : [];
  return [...lead, ...items.map((item) => `${first[2]} ${item}`)].join("\n");
}

function splitOutsideCode(text: string, separator: string): string[] {
  const items: string[] = [];
  let start = 0;
  for (const match of text.matchAll(new RegExp(`\`[^\`]*\`|(${separator})`, "g"))) {
    if (match[1] === undefined) continue;
    items.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...items, text.slice(start)];
}
