import { diffArrays } from "diff";
import type { Html } from "../../shared/pages";
import { escapeHtml } from "./html";

const CONTEXT_WORDS = 8;

/** Two texts as one, with what went and what came marked, and long equal stretches left out. */
export function wordDiff(before: string, after: string): Html {
  const words = (text: string) => text.split(/\s+/).filter(Boolean);
  const parts = diffArrays(words(before), words(after));
  if (!parts.some(({ added, removed }) => added || removed)) return "";
  return parts
    .map(({ value, added, removed }, index) => {
      const text = escapeHtml(value.join(" "));
      if (added) return `<ins class="added">${text}</ins>`;
      if (removed) return `<del class="removed">${text}</del>`;
      const head = index > 0 ? value.slice(0, CONTEXT_WORDS) : [];
      const tail = index < parts.length - 1 ? value.slice(-CONTEXT_WORDS) : [];
      if (value.length <= head.length + tail.length + 2) return text;
      return escapeHtml([...head, "…", ...tail].join(" "));
    })
    .join(" ");
}
