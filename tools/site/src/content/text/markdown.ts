import MarkdownIt, { type Token } from "markdown-it";
import type { Html, Link } from "../../shared/pages";
import { Slugs } from "../../shared/slugs";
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
  /** The prose up to the next heading. */
  text: string;
}

/** A Markdown file of the repository. */
export class MarkdownDocument {
  readonly headings: Heading[] = [];
  private readonly tokens: Token[];

  /** @param html whether its tags count, as on GitHub. Otherwise they stay text. */
  constructor(text: string, html = false) {
    this.tokens = markdown.set({ html }).parse(text.replace(/^<!--[^\n]*?-->[ \t]*$/gm, ""), {});
    const slugs = new Slugs();
    for (const [index, token] of this.tokens.entries()) {
      const section = this.headings.at(-1);
      if (token.type === "heading_open") {
        const [, label = "", own] =
          /^(.*?)(?:\s*\{#(.*)\})?$/s.exec(textOf(this.tokens[index + 1])) ?? [];
        const id = own ?? slugs.next(label);
        token.attrSet("id", id);
        this.headings.push({ label, href: `#${id}`, level: Number(token.tag.slice(1)), text: "" });
      } else if (section && token.children && this.tokens[index - 1]?.type !== "heading_open") {
        section.text = `${section.text} ${textOf(token)}`.trim();
      }
    }
  }

  get title(): string | undefined {
    return this.headings.find((heading) => heading.level === 1)?.label;
  }

  render(): Html {
    return markdown.renderer.render(this.tokens, markdown.options, {});
  }
}

function textOf(inline: Token | undefined): string {
  const partOf = ({ type, content }: Token) =>
    type === "softbreak" ? " " : /^(text|code_inline)$/.test(type) ? content : "";
  return (inline?.children ?? []).map(partOf).join("");
}
