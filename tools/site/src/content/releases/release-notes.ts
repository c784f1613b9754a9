import type { Html } from "../../shared/pages";
import { MarkdownDocument } from "../text/markdown";
import { rewriteTargets } from "../text/rewrite";

/** How the changesets start that `kindsmith changeset` writes about an API. */
const ABOUT_THE_API =
  /^- (\*\*\w+\*\*: )?(Added Kubernetes|Added an API|Updated to|Generated from|Updated the (API|documentation))/;

/** Notes of more lines than this start closed. */
const MAX_OPEN_LINES = 30;

/** A changelog's links were written for the repository, so only those to the web stay. */
export function changelogDocument(text: string): MarkdownDocument {
  const onTheWeb = rewriteTargets(text, ({ url, sort, inHtml }) =>
    inHtml || (sort === "link" && /^(https?:|#)/.test(url)) ? url : undefined,
  );
  return new MarkdownDocument(onTheWeb);
}

/** A release's entry in a changelog: what the package itself gained, and then what its API did. */
export function releaseNotesHtml(notes: string): Html {
  const blocks = notes
    .replace(/^- [\da-f]{7}: /gm, "- ")
    .replace(/^- Updated dependencies \[\w+\]\n(?=- )/gm, "")
    .split(/^(?=- |### )/m);
  const own = blocks
    .filter((block) => !ABOUT_THE_API.test(block))
    // A heading may have lost all its entries.
    .filter((block, index, all) => !/^### .*\s*$/.test(block) || all[index + 1]?.startsWith("- "))
    .map((block) => block.replace(/^###/, "##").trimEnd());
  const ofApi = blocks.filter((block) => ABOUT_THE_API.test(block)).map(apiNotes);
  const heading = ofApi.length > 0 ? '<h2 id="api-changes">Changes to the API</h2>' : "";
  return changelogDocument(own.join("\n\n")).render() + heading + ofApi.join("");
}

function apiNotes(block: string): Html {
  const text = block.slice(2).replace(/^ {2}/gm, "");
  return text
    .split(/^(?=Added Kubernetes )/m)
    .map((part) => {
      const [opening = "", ...lines] = part.split("\n");
      if (lines.length <= MAX_OPEN_LINES) return changelogDocument(part).render();
      const rest = changelogDocument(lines.join("\n")).render();
      return `${changelogDocument(opening).render()}<details><summary>The changes</summary>${rest}</details>`;
    })
    .join("");
}
