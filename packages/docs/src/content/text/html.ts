import Prism from "prismjs";
import loadLanguages from "prismjs/components/index.js";
import type { Html } from "../../shared/pages";

loadLanguages(["typescript", "yaml", "json", "bash", "python", "diff"]);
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
