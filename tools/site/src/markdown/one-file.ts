import { escaped, escapedInLink } from "@kindsmith/core/markdown-escapes";
import { apiVersionOf } from "@kindsmith/core/model/query";
import type { LoadedSite } from "../build/load-site";
import { documentedKinds } from "../content/kinds/catalog";
import type { Edition } from "../content/site";
import { MarkdownDocument } from "../content/text/markdown";
import { Slugs } from "../shared/slugs";
import { KindFile } from "./kind-file";
import { creditLines, document } from "./project-files";
import { link } from "./text";

/** The kinds of each project's newest version, after a list of them. */
export function oneFile({ title, all, examples }: LoadedSite, introduction: string): string {
  const slugs = new Slugs();
  const { headings } = new MarkdownDocument(introduction, true);
  for (const heading of [title, ...headings.map(({ label }) => label)]) slugs.next(heading);
  const contents: string[] = [];
  const kinds = all.flatMap((series) => {
    const edition = series.editions.at(-1) as Edition;
    return documentedKinds(edition).flatMap((kind) => {
      const heading = `${kind.kind} (${apiVersionOf(kind)})`;
      contents.push(`- ${link(escapedInLink(heading), `#${slugs.next(heading)}`)}`);
      const blocks = new KindFile(series, edition, kind, slugs).blocks(examples, "###");
      return [`## ${escaped(heading)}`, `In ${escaped(edition.title)}.`, ...blocks];
    });
  });
  return document(title, [
    introduction,
    ...all.flatMap(creditLines),
    contents.join("\n"),
    ...kinds,
  ]);
}
