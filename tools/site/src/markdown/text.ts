import {
  asParagraph,
  escapedInLink,
  escapedPart,
  loneDelimitersIn,
} from "@kindsmith/core/markdown-escapes";
import type { Token } from "markdown-it";
import { descriptionTokens, JOINER } from "../content/text/description";

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function code(text: string): string {
  const line = text.replace(/\s*[\r\n]\s*/g, " ");
  // In a table, programs disagree on whether `\\|` ends a cell.
  if (line.includes("\\|")) {
    return `<code>${line.replace(/[^a-z\d ]/giu, (mark) => `&#${mark.codePointAt(0)};`)}</code>`;
  }
  const [fence, space] = [fenceFor(line, 1), /^`|`$|^$/.test(line) ? " " : ""];
  return fence + space + line + space + fence;
}

export function codeBlock(text: string, language = ""): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

export function destination(address: string): string {
  return address.replace(/[\s()<>\\{}]/g, (character) =>
    "()".includes(character) ? `\\${character}` : encodeURIComponent(character),
  );
}

export function link(markdown: string, address: string): string {
  return `[${markdown}](${destination(address)})`;
}

/** A list item that holds these blocks. */
export function item(blocks: string[], marker = "-"): string {
  const indent = " ".repeat(marker.length + 1);
  return `${marker} ${blocks.join("\n\n").replace(/\n(?=.)/g, `\n${indent}`)}`;
}

const converted = new Map<string, string>();

/** A description from a spec, with the structure that the HTML site shows, and all else escaped. */
export function description(text: string | undefined): string {
  if (!text) return "";
  if (!converted.has(text)) {
    const blocks = blocksOf(descriptionTokens(text).values());
    converted.set(text, blocks.join("\n\n").replaceAll(JOINER, ""));
  }
  return converted.get(text) as string;
}

/** Reads tokens up to the one that closes the current block. */
function blocksOf(tokens: Iterator<Token>, isBold = false): string[] {
  const blocks: string[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    const token = next.value;
    if (token.type === "inline") blocks.push(inline(token, isBold));
    else if (token.nesting === 0) blocks.push(codeBlock(token.content));
    else blocks.push(container(token, blocksOf(tokens, token.type === "heading_open")));
  }
  return blocks;
}

function container({ type, info, markup }: Token, blocks: string[]): string {
  switch (type) {
    case "list_item_open":
      return item(blocks, info ? info + markup : "-");
    case "heading_open":
      return blocks.join("") && `**${blocks.join("")}**`;
    case "blockquote_open":
      return blocks.join("\n\n").replace(/^/gm, "> ");
    case "tr_open":
      return `| ${blocks.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
    case "thead_open": {
      const columns = (blocks[0]?.match(/(?<!\\)\|/g)?.length ?? 2) - 1;
      return `${blocks[0]}\n|${" --- |".repeat(columns)}`;
    }
    default:
      return blocks.join("\n");
  }
}

function inline({ children, content }: Token, isBold: boolean): string {
  const tokens = children ?? [];
  const isBare = (start: number) => isBareAddress(tokens, start);
  const lone = loneDelimitersIn(isBold ? `**${content}**` : content);
  let address: string | undefined;
  const parts = tokens.map((token, index) => {
    if (isBare(index) || isBare(index - 2)) return "";
    if (isBare(index - 1)) return token.content;
    switch (token.type) {
      case "code_inline":
        return code(token.content);
      case "softbreak":
      case "hardbreak":
        return " ";
      case "strong_open":
      case "strong_close":
        return "**";
      case "em_open":
      case "em_close":
        return "*";
      case "link_open":
        address = token.attrGet("href") ?? "";
        return "[";
      case "link_close": {
        const end = `](${destination(address ?? "")})`;
        address = undefined;
        return end;
      }
      default: {
        const own = token.content.replaceAll(JOINER, "");
        const text = address === undefined ? escapedPart(own, lone) : escapedInLink(own);
        // Before a link, an exclamation mark would make an image.
        return tokens[index + 1]?.type === "link_open" ? text.replace(/!$/, "\\!") : text;
      }
    }
  });
  return asParagraph(parts.join(""));
}

/** Whether the link at `start` is a web address of which GitHub and Docusaurus find all, and no more. */
function isBareAddress(tokens: Token[], start: number): boolean {
  if (tokens[start]?.type !== "link_open" || tokens[start].markup !== "linkify") return false;
  const textAt = (offset: number) => {
    const { type = "softbreak", content = "" } = tokens[start + offset] ?? {};
    return type === "softbreak" ? " " : type === "text" ? content : "`";
  };
  const [before, address, after] = [textAt(-1), textAt(1), textAt(3) + textAt(4)];
  return (
    /[ (]$/.test(before) &&
    /^https?:\/\/[\w/#?=%.-]*[a-z\d/]$/i.test(address) &&
    escapedPart(address) === address &&
    /^[.,)]* /.test(after)
  );
}

const LINE_BREAK = "<br />";

/** Blocks of Markdown on one line, as a table's cell needs them. */
export function cell(blocks: (string | false | undefined)[]): string {
  return blocks
    .filter(Boolean)
    .join("\n")
    .replace(/^ *(`{3,})\n(.*?)\n *\1$/gms, (_, _fence, text: string) =>
      text
        .split("\n")
        .filter((line) => line.trim())
        .map((line) =>
          line.replace(
            /^( *)(.*)/,
            (_, indent, rest) => "\u00a0".repeat(indent.length) + code(rest),
          ),
        )
        .join("\n"),
    )
    .replace(/^( *)- /gm, (_, indent) => `${"\u00a0".repeat(indent.length)}• `)
    .replace(/\n+ */g, LINE_BREAK)
    .replaceAll("|", "\\|");
}

export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
