import { cpSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { portablePath } from "@kindsmith/core/paths";
import { readText } from "@kindsmith/core/sources/io/text";
import { parse } from "yaml";
import { segmentOf } from "../shared/addresses";
import type { SearchIndex } from "../shared/pages";
import { FRONT_MATTER } from "./text/front-matter";
import { MarkdownDocument } from "./text/markdown";
import { rewriteAlerts } from "./text/rewrite";

/** One of the user's Markdown pages, which Docusaurus' docs plugin draws. */
export interface ManualPage {
  /** The copy's path in the manual's folder. */
  path: string;
  original: string;
  text: string;
  /** Its route below `/manual`, and its whole address. */
  slug: string;
  href: string;
  /** Front matter for Docusaurus, where the page has none of its own. */
  defaults: { sidebar_position?: number; sidebar_label?: string };
  /** Its title and its sections, for the search. */
  articles: SearchIndex["articles"];
  hasAnchor(anchor: string): boolean;
}

const CONTENTS = 'import DocCardList from "@theme/DocCardList";\n\n# Manual\n\n<DocCardList />\n';

/**
 * The pages in `docs`, with the project's README as the first if they have no index. Pages are in
 * the order in which the README links to them, and the others follow.
 */
export function readManual(root: string, docs: string, base: string): ManualPage[] {
  if (!statSync(docs).isDirectory())
    throw new InputError(`"docs" names ${docs}, which is no folder`);
  const readme = join(root, "README.md");
  const readmeText = existsSync(readme) ? readText(readme) : "";
  // The README's table of pages comes after its other mentions of them.
  const mention = (file: string) => readmeText.lastIndexOf(`(${portablePath(root, file)})`);

  const pages = pagesIn(docs, "").map((path) => {
    const original = join(docs, path);
    const text = readText(original);
    const slug = slugOf(path, text);
    const position = slug === "/" ? -1 : mention(original) + 1;
    const defaults = position ? { sidebar_position: position } : {};
    return pageOf({ path, original, text, slug, defaults }, base);
  });
  if (pages.some(({ slug }) => slug === "/")) return pages;
  const [path, text] = readmeText ? ["index.md", readmeText] : ["index.mdx", CONTENTS];
  const defaults = { sidebar_position: -1, sidebar_label: "Overview" };
  return [pageOf({ path, original: readme, text, slug: "/", defaults }, base), ...pages];
}

function pagesIn(docs: string, folder: string): string[] {
  return readdirSync(join(docs, folder))
    .sort()
    .flatMap((name) => {
      const [path, file] = [posix.join(folder, name), join(docs, folder, name)];
      // Docusaurus takes what starts with `_` for a part of other pages.
      if (name.startsWith("_") || !isPartOfManual(file)) return [];
      if (statSync(file).isDirectory()) return pagesIn(docs, path);
      return /\.mdx?$/.test(name) ? [path] : [];
    });
}

function pageOf(
  source: Omit<ManualPage, "href" | "articles" | "hasAnchor">,
  base: string,
): ManualPage {
  const { path, text, slug, defaults } = source;
  const { headings, title: heading } = new MarkdownDocument(text.replace(FRONT_MATTER, ""), true);
  const href = posix.join(base, "manual", slug, "/");
  const title = String(frontMatterOf(text).title ?? heading ?? posix.basename(slug));
  const page = defaults.sidebar_label ?? title;
  const sections = headings.filter(({ level }) => level > 1);
  const articles = [
    { label: title, page, href, text: headings.find(({ level }) => level === 1)?.text },
    ...sections.map(({ label, href: anchor, text }) => ({
      label,
      page,
      href: href + anchor,
      text,
    })),
  ];
  // Programs differ in the punctuation that they keep in an anchor.
  const letters = (anchor = "") => anchor.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const ids = [...text.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g)].map(([, id]) => id);
  const anchors = new Set(
    [...headings.map(({ href }) => href), ...ids, "top", "readme"].map(letters),
  );
  // MDX can take its headings from other files.
  const hasAnchor = (anchor: string) => path.endsWith(".mdx") || anchors.has(letters(anchor));
  return { ...source, href, articles, hasAnchor };
}

/** GitHub's alerts that Docusaurus' admonitions know by other names. */
const ADMONITIONS: Record<string, string> = {
  important: "info[Important]",
  caution: "danger[Caution]",
};

/** Copies the manual to a folder of Docusaurus' own, with each page's `text` in its place. */
export function copyManual(docs: string, pages: ManualPage[], folder: string): void {
  const filter = (path: string) => path === docs || isPartOfManual(path);
  cpSync(docs, folder, { recursive: true, dereference: true, filter });
  const admonition = (sort: string, body: string) =>
    `:::${ADMONITIONS[sort] ?? sort}\n\n${body}\n\n:::`;
  for (const { path, text } of pages) {
    // The copy is read-only if the original is.
    rmSync(join(folder, path), { force: true });
    writeFileSync(join(folder, path), rewriteAlerts(text, admonition));
  }
}

/** Leaves out hidden files, dependencies, and a site that was built into the folder. */
function isPartOfManual(path: string): boolean {
  const isBuilt = ["kindsmith-site.json", "404.html"].every((name) => existsSync(join(path, name)));
  return !/^(\.|node_modules$)/.test(basename(path)) && !isBuilt;
}

/** The route that Docusaurus' conventions give a page. It is told this, so that the search agrees. */
function slugOf(path: string, text: string): string {
  const steps = path
    .replace(/\.mdx?$/, "")
    .split("/")
    .map((step) => segmentOf(step.replace(/^\d+[-_ ]+(?=\D)/, "")));
  const name = steps.pop() as string;
  const { slug } = frontMatterOf(text);
  if (typeof slug === "string") return posix.resolve("/", ...steps, slug);
  return posix.join("/", ...steps, /^(index|readme)$/i.test(name) ? "" : name);
}

function frontMatterOf(text: string): { slug?: unknown; title?: unknown } {
  try {
    return parse(FRONT_MATTER.exec(text)?.[1] ?? "") ?? {};
  } catch {
    // Docusaurus reports it, with the place.
    return {};
  }
}
