import { escaped, escapedInLink } from "@kindsmith/core/markdown-escapes";
import { apiVersionOf } from "@kindsmith/core/model/query";
import type { LoadedSite } from "../build/load-site";
import { documentedKinds } from "../content/kinds/catalog";
import type { Edition } from "../content/site";
import { MarkdownDocument } from "../content/text/markdown";
import { FileOutline, KindFile } from "./kind-file";
import { creditLines, document } from "./project-files";
import { link } from "./text";

/** The kinds of each project's newest version, after a list of them. */
export function oneFile({ title, all, examples }: LoadedSite, introduction: string): string {
  const outline = new FileOutline();
  const { slugs } = outline;
  const { headings } = new MarkdownDocument(introduction, true);
  for (const heading of [title, ...headings.map(({ label }) => label)]) slugs.next(heading);
  const contents: string[] = [];
  const kinds = all.flatMap((series) => {
    const edition = series.editions.at(-1) as Edition;
    const place =
      all.length > 1 || series.editions.length > 1 ? `In ${escaped(edition.title)}.` : "";
    return documentedKinds(edition).map((kind) => {
      const heading = `${kind.kind} (${apiVersionOf(kind)})`;
      contents.push(`- ${link(escapedInLink(heading), `#${slugs.next(heading)}`)}`);
      return { heading, place, file: new KindFile(series, edition, kind, outline) };
    });
  });
  return document(title, [
    introduction,
    ...all.flatMap(creditLines),
    contents.join("\n"),
    // A section names the later kinds that share it, so none is written before all are known.
    ...kinds.flatMap(({ heading, place, file }) => [
      `## ${escaped(heading)}`,
      place,
      ...file.blocks(examples, "###"),
    ]),
  ]);
}
