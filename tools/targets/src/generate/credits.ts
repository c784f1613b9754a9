import type { OutputFile } from "@kindsmith/core/output/output-file";
import type { Credit } from "@kindsmith/core/sources/source";
import { plainText } from "../kit/text.js";

const README = "README.md";

/** A package's files, with its sources and their licences named at the end of its README. */
export function withCredits(files: OutputFile[], credits: Credit[]): OutputFile[] {
  if (credits.length === 0) return files;
  const lines = [
    "## Source",
    "",
    "The schemas and descriptions in this package are generated from:",
    "",
    ...new Set(credits.map(lineOf)),
  ];
  const readme = files.find(({ path }) => path === README);
  const content = `${readme ? `${readme.content.trimEnd()}\n\n` : ""}${lines.join("\n")}\n`;
  return [...files.filter((file) => file !== readme), { path: README, content }];
}

function lineOf({ name, version, url, license }: Credit): string {
  const title = asText([name, version].filter(Boolean).join(" "));
  const place = url && (/^https?:\/\/[^\s<>]+$/.test(url) ? `<${url}>` : asText(url));
  const terms = license
    ? `under the ${asText(license)} licence`
    : "under that project's own licence";
  return `- ${title}${place ? ` (${place})` : ""}, ${terms}`;
}

/** A chart's metadata is a stranger's text, and must not become Markdown. */
function asText(text: string): string {
  return plainText(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>&#|~]/g, "\\$&");
}
