/** Changes parts of a user's Markdown, and leaves the rest as it was written. */

import { fromMarkdown } from "mdast-util-from-markdown";
import { destination } from "../../markdown/text";
import { escapeHtml } from "./html";

/** As much of a node of the syntax tree as is needed here. */
interface Node {
  type: string;
  url?: string;
  identifier?: string;
  alt?: string | null;
  title?: string | null;
  children?: Node[];
  position: { start: { line: number; offset: number }; end: { offset: number } };
}

type Edit = [start: number, end: number, text: string];

export interface Target {
  url: string;
  sort: "link" | "image";
  /** Whether it is an attribute of a tag. */
  inHtml: boolean;
  line: number;
}

/** Gives the new address of a link or an image. Without one, it becomes its text. */
export type Retarget = (target: Target) => string | undefined;

const TAG = /<(a|img|source)\s(?:"[^"]*"|'[^']*'|[^"'>])*>/gi;
const ADDRESS = /\s(href|src|srcset)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>{]+))/gi;

export function rewriteTargets(text: string, retarget: Retarget): string {
  // A footnote looks like a definition to a parser of plain CommonMark.
  const nodes = nodesOf(text).filter(({ identifier }) => !identifier?.startsWith("^"));
  const definitions = nodes.filter(({ type }) => type === "definition");
  const edits = nodes.flatMap((node): Edit[] => {
    const { type, position, children = [] } = node;
    const [start, end, line] = [position.start.offset, position.end.offset, position.start.line];
    if (type === "definition") return [[start, end, ""]];
    if (type === "html") return [[start, end, inHtml(text.slice(start, end), line, retarget)]];
    if (!/^(link|image)/.test(type)) return [];

    const own = definitions.find(({ identifier }) => identifier === node.identifier) ?? node;
    const sort = type.startsWith("link") ? "link" : "image";
    const url = retarget({ url: own.url ?? "", sort, inHtml: false, line });
    if (url !== undefined && url === node.url) return [];
    const title = own.title ? ` "${own.title.replace(/["\\]/g, "\\$&")}"` : "";
    const close = url === undefined ? "" : `](${destination(url)}${title})`;
    const open = close && (sort === "image" ? "![" : "[");
    const [first, last] = [children[0], children.at(-1)];
    if (!first || !last) {
      return [[start, end, open + (node.alt ?? "").replace(/[[\]\\<{]/g, "\\$&") + close]];
    }
    return [
      [start, first.position.start.offset, open],
      [last.position.end.offset, end, close],
    ];
  });
  return applied(text, edits);
}

function inHtml(html: string, firstLine: number, retarget: Retarget): string {
  return html.replace(TAG, (tag, name: string, index: number) => {
    const before = html.slice(0, index);
    if (before.lastIndexOf("<!--") > before.lastIndexOf("-->")) return tag;
    const line = firstLine + before.split("\n").length - 1;
    const sort = name.toLowerCase() === "a" ? "link" : "image";
    return tag.replace(ADDRESS, (whole, attribute, double, single, bare) => {
      const url = String(double ?? single ?? bare).replaceAll("&amp;", "&");
      // Such a list of images has a size after each.
      if (attribute === "srcset" && /[\s,]/.test(url)) return whole;
      const now = retarget({ url, sort, inHtml: true, line });
      return now === undefined ? "" : ` ${attribute}="${escapeHtml(now)}"`;
    });
  });
}

/** Rewrites GitHub's alerts, which are quotations that start with a line such as `[!WARNING]`. */
export function rewriteAlerts(text: string, write: (sort: string, body: string) => string): string {
  const quotes = fromMarkdown(text).children.filter(({ type }) => type === "blockquote") as Node[];
  const edits = quotes.flatMap(({ position: { start, end } }): Edit[] => {
    const inside = text.slice(start.offset, end.offset).replace(/^ *> ?/gm, "");
    const [, sort, body = ""] =
      /^\[!(note|tip|important|warning|caution)\] *\n(.*)/is.exec(inside) ?? [];
    return sort ? [[start.offset, end.offset, write(sort.toLowerCase(), body)]] : [];
  });
  return applied(text, edits);
}

/** Makes Markdown that GitHub takes read the same in MDX, to which `{` and `<` are code. */
export function safeInMdx(text: string): string {
  const edits = nodesOf(text).flatMap(({ type, url, position: { start, end } }): Edit[] => {
    const part = text.slice(start.offset, end.offset);
    const edit = (now: string): Edit[] => (now === part ? [] : [[start.offset, end.offset, now]]);
    if (type === "text")
      return edit(part.replace(/\\.|([{<])/g, (all, mark) => (mark ? `\\${mark}` : all)));
    if (type === "link" && /^<[^{]*$/.test(part)) return edit(`[${part.slice(1, -1)}](${url})`);
    if (type !== "html") return [];
    const closed = part.replace(/<(img|br|hr|source)\b([^>]*?)\s*\/?>/gi, "<$1$2 />");
    return edit(closed.replace(/<!--.*?-->/gs, ""));
  });
  return applied(text, edits);
}

function nodesOf(text: string): Node[] {
  const nodes = [fromMarkdown(text) as Node];
  for (const { children = [] } of nodes) nodes.push(...children);
  return nodes;
}

function applied(text: string, edits: Edit[]): string {
  let [result, position] = ["", 0];
  for (const [start, end, replacement] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += text.slice(position, start) + replacement;
    position = end;
  }
  return result + text.slice(position);
}
