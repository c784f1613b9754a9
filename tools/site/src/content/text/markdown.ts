import MarkdownIt, { type Token } from "markdown-it";
import type { Html, Link } from "../../shared/pages";
import { codeBlock, highlight } from "./html";

const markdown = new MarkdownIt({ linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.renderer.rules.fence = (tokens, index) => {
  const { info, content } = tokens[index] as Token;
  const language = info.trim().split(/\s/)[0] ?? "";
  return codeBlock(highlight(content.trimEnd(), language), /title="([^"]*)"/.exec(info)?.[1]);
};
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";

export interface Heading extends Link {
  level: number;
}

/** Gives the site's address for a link or an image, or nothing if the site does not have it. */
export type Resolve = (target: string, sort: "link" | "image") => string | undefined;

/** A Markdown file of the repository. Raw HTML in it stays text, and comments are dropped. */
export class MarkdownDocument {
  readonly headings: Heading[] = [];
  private readonly tokens: Token[];

  /** @param anchorPrefix keeps anchors apart when several documents share a page */
  constructor(text: string, anchorPrefix = "") {
    const source = text.replace(/^<!--[^\n]*?-->[ \t]*$/gm, "");
    this.tokens = markdown.parse(source, {});
    const seen = new Map<string, number>();
    for (const [index, token] of this.tokens.entries()) {
      if (token.type !== "heading_open") continue;
      const label = textOf(this.tokens[index + 1]);
      // GitHub's anchors, so that one link works in both places.
      const slug = label
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
      const count = seen.get(slug) ?? 0;
      seen.set(slug, count + 1);
      const id = anchorPrefix + (count ? `${slug}-${count}` : slug);
      token.attrSet("id", id);
      this.headings.push({ label, href: `#${id}`, level: Number(token.tag.slice(1)) });
    }
  }

  get title(): string | undefined {
    return this.headings.find((heading) => heading.level === 1)?.label;
  }

  /** The addresses of its links and images. */
  get targets(): string[] {
    return this.tokens
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  }

  /** A link or an image that `resolve` refuses becomes its text. Renders once. */
  render(resolve: Resolve, demoteHeadings = 0): Html {
    for (const token of this.tokens) {
      if (token.type.startsWith("heading_")) {
        token.tag = `h${Math.min(6, Number(token.tag.slice(1)) + demoteHeadings)}`;
      }
      if (token.children) token.children = resolveTargets(token.children, resolve);
    }
    return markdown.renderer.render(this.tokens, markdown.options, {});
  }
}

function textOf(inline: Token | undefined): string {
  return (inline?.children ?? []).map((token) => token.content).join("");
}

function resolveTargets(tokens: Token[], resolve: Resolve): Token[] {
  let unlinked = false;
  return tokens.flatMap((token) => {
    if (token.type === "link_close" && unlinked) return [];
    if (token.type === "link_open") {
      const href = resolve(token.attrGet("href") ?? "", "link");
      unlinked = href === undefined;
      if (href === undefined) return [];
      token.attrSet("href", href);
    } else if (token.type === "image") {
      const source = resolve(token.attrGet("src") ?? "", "image");
      if (source === undefined) return token.children ?? [];
      token.attrSet("src", source);
    }
    return [token];
  });
}
