import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.js";

/** The code blocks of one language in a page of the manual. */
export function samplesIn(page, language) {
  const text = readFileSync(join(root, page), "utf8");
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\\b.*\\n([^]*?)^\`\`\``, "gm"));
  return [...blocks].map((match) => match[1]);
}
