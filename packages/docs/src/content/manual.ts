import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { decoded, segmentOf } from "../shared/addresses";
import type { LinkGroup, SearchIndex } from "../shared/pages";
import type { SiteWriter } from "./site";
import { MarkdownDocument, type Resolve } from "./text/markdown";

const IMAGES = new Set([".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"]);

interface ManualPage {
  file: string;
  href: string;
  label: string;
  document: MarkdownDocument;
}

/**
 * Writes the README and every page of `docs/`, in the order in which the README links to them; the
 * others follow by name. Returns their headings for the search.
 */
export function writeManual(root: string, base: string, site: SiteWriter): SearchIndex["articles"] {
  const pages = manualFiles(root).map((file): ManualPage => {
    const document = new MarkdownDocument(textOf(file) || "# Manual");
    const name = basename(file, ".md");
    if (dirname(file) === root) {
      return { file, href: `${base}manual/`, label: "Overview", document };
    }
    const href = `${base}manual/${segmentOf(name)}/`;
    return { file, href, label: document.title ?? name, document };
  });
  const links = pages.map(({ label, href }) => ({ label, href }));
  const sidebar: LinkGroup[] = [{ title: "Manual", links }];

  const resolverFor =
    (page: ManualPage): Resolve =>
    (target, sort) => {
      // An image from elsewhere would make the browser ask another host.
      if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return sort === "link" ? target : undefined;
      const [path = "", anchor] = target.split("#").map(decoded);
      const file = path ? resolve(dirname(page.file), path) : page.file;
      const inside = relative(root, file).replaceAll("\\", "/");
      if (IMAGES.has(extname(file)) && !inside.startsWith("..") && existsSync(file)) {
        const href = `${base}manual/files/${inside.split("/").map(segmentOf).join("/")}`;
        site.file(href, readFileSync(file));
        return href;
      }
      if (sort === "image") return undefined;
      if (basename(file) === "CHANGELOG.md") return `${base}releases/`;
      const linked = pages.find((each) => each.file === file);
      const heading = linked?.document.headings.find(({ href }) => href === `#${anchor}`);
      return linked && linked.href + (heading?.href ?? "");
    };

  for (const page of pages) {
    const { headings } = page.document;
    const contents = headings.filter(({ level }) => level === 2);
    const body = page.document.render(resolverFor(page));
    site.page("article", page.href, { title: page.label, body, contents }, sidebar);
  }
  return pages.flatMap(({ href, label: page, document }) =>
    document.headings.map(({ label, level, href: anchor }) => ({
      label,
      page,
      href: level === 1 ? href : href + anchor,
    })),
  );
}

function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

function manualFiles(root: string): string[] {
  const readme = join(root, "README.md");
  const folder = join(root, "docs");
  const text = textOf(readme);
  // The README's table of pages comes after its other mentions of them.
  const position = (name: string) => (text.lastIndexOf(`(docs/${name})`) + 1 || text.length) + 1;
  const pages = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".md") && statSync(join(folder, name)).isFile())
    .sort()
    .sort((a, b) => position(a) - position(b))
    .map((name) => join(folder, name));
  return [readme, ...pages];
}
