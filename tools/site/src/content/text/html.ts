import Prism from "prismjs";
import "prismjs/components/prism-bash.js";
import "prismjs/components/prism-diff.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-yaml.js";
import type { Html } from "../../shared/pages";

// In a browser, Prism would also go through the page by itself.
Prism.manual = true;

const ALIASES: Record<string, string> = { jsonc: "json", console: "bash" };

export function escapeHtml(text: string): Html {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function link(href: string, content: Html): Html {
  return `<a href="${escapeHtml(href)}">${content}</a>`;
}

/** Code with its tokens marked. An unknown language gives plain text. */
export function highlight(code: string, language: string): Html {
  const name = ALIASES[language] ?? language;
  const grammar = Prism.languages[name];
  return typeof grammar === "object" ? Prism.highlight(code, grammar, name) : escapeHtml(code);
}

/** A block of code that scrolls by keyboard, with a button that copies it. */
export function codeBlock(code: Html, title?: string): Html {
  const caption = title ? `<div class="code-title">${escapeHtml(title)}</div>` : "";
  const button = '<button type="button" class="copy" aria-live="polite">Copy</button>';
  return `<div class="code">${caption}${button}<pre tabindex="0"><code>${code}</code></pre></div>`;
}

/** A table that scrolls by keyboard. */
export function table(head: Html[], rows: Html[][]): Html {
  const row = (tag: string, cells: Html[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  const body = rows.map((cells) => row("td", cells)).join("");
  return `<div class="table" tabindex="0"><table><thead>${row("th", head)}</thead><tbody>${body}</tbody></table></div>`;
}
