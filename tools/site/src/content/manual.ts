import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { parse } from "yaml";
import { decoded, IMAGE, segmentOf } from "../shared/addresses";
import type { SearchIndex } from "../shared/pages";
import { MarkdownDocument } from "./text/markdown";
import { FRONT_MATTER, readText } from "./text/read-text";

export interface ManualPage {
  /** The copy's path in the manual's folder. */
  path: string;
  original: string;
  /** Its route below `/manual`. */
  slug: string;
  /** Front matter for Docusaurus, where the page has none of its own. */
  defaults: { sidebar_position?: number; sidebar_label?: string };
}

/** The user's Markdown pages, which Docusaurus' docs plugin draws. */
export interface Manual {
  /** Images may come from anywhere in this folder. */
  root: string;
  pages: ManualPage[];
}

/**
 * Copies the pages in `docs` to the work folder, with the project's README as the first if they
 * have no index. Pages are in the order in which the README links to them, and the others follow.
 * Also returns their headings, for the search.
 */
export function copyManual(root: string, docs: string, work: string, base: string) {
  if (!statSync(docs).isDirectory())
    throw new InputError(`"docs" names ${docs}, which is no folder`);
  const folder = join(work, "manual");
  const filter = (path: string) => path === docs || isPartOfManual(path);
  cpSync(docs, folder, { recursive: true, dereference: true, filter });
  const readme = join(root, "README.md");
  const readmeText = existsSync(readme) ? readText(readme) : "";
  // The README's table of pages comes after its other mentions of them.
  const mention = (file: string) => readmeText.lastIndexOf(`(${slashed(relative(root, file))})`);

  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map(slashed)
    // Docusaurus takes what starts with `_` for a part of other pages.
    .filter((path) => /\.mdx?$/.test(path) && !/(^|\/)_/.test(path))
    .sort()
    .map((path): ManualPage => {
      const original = join(docs, path);
      const slug = slugOf(path, readText(original));
      const position = slug === "/" ? -1 : mention(original) + 1;
      return { path, original, slug, defaults: position ? { sidebar_position: position } : {} };
    });
  if (!pages.some(({ slug }) => slug === "/")) {
    const list = 'import DocCardList from "@theme/DocCardList";\n\n# Manual\n\n<DocCardList />\n';
    const path = readmeText ? "index.md" : "index.mdx";
    writeFileSync(join(folder, path), readmeText || list);
    const defaults = { sidebar_position: -1, sidebar_label: "Overview" };
    pages.unshift({ path, original: readme, slug: "/", defaults });
  }

  const articles: SearchIndex["articles"] = pages.flatMap(({ path, slug, defaults }) => {
    const text = readText(join(folder, path));
    const document = new MarkdownDocument(text.replace(FRONT_MATTER, ""));
    const href = posix.join(base, "manual", slug, "/");
    const title = frontMatterOf(text).title ?? document.title ?? posix.basename(slug);
    const page = defaults.sidebar_label ?? String(title);
    const sections = document.headings.filter(({ level }) => level > 1);
    return [
      { label: String(title), page, href },
      ...sections.map(({ label, href: anchor }) => ({ label, page, href: href + anchor })),
    ];
  });
  return { manual: { root, pages } satisfies Manual, articles };
}

/**
 * The images that the pages show or link to, by their addresses under `manual/files/`. Docusaurus'
 * own copies have names that change with their content, so other sites link to these.
 */
export function manualImages({ root, pages }: Manual, base: string): Map<string, string> {
  const images = new Map<string, string>();
  for (const { original } of pages.filter(({ original }) => existsSync(original))) {
    for (const target of new MarkdownDocument(readText(original)).targets) {
      const file = resolve(dirname(original), decoded(target.replace(/[#?].*/, "")));
      const steps = slashed(relative(root, file)).split("/");
      if (!IMAGE.test(file) || steps[0] === ".." || !existsSync(file)) continue;
      if (!statSync(file).isFile()) continue;
      images.set(`${base}manual/files/${steps.map(segmentOf).join("/")}`, file);
    }
  }
  return images;
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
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
