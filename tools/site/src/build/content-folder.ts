import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ManualPage } from "../content/manual";
import type { SiteContent } from "../content/site-content";
import type { Html, Link, LinkGroup, SiteInfo } from "../shared/pages";

/** What the Docusaurus plugin, and the config of a whole site, read. */
export interface ContentManifest {
  site: SiteInfo;
  /** The folder of the data files that `pack` and `sidebar` name. */
  folder: string;
  routes: { href: string; sort: string; pack: string; entry: number; sidebar: string }[];
  /** The folder of the files that are served as they are. */
  files: string;
  title: string;
  tagline?: string;
  url?: string;
  color?: string;
  footer?: Html;
  /** Its path among the files. */
  logo?: string;
  links: (Link & { isFile: boolean })[];
  manual: Pick<ManualPage, "path" | "original" | "slug" | "defaults">[];
}

export function readContent(work: string): ContentManifest {
  return JSON.parse(readFileSync(join(work, "content/manifest.json"), "utf8"));
}

/**
 * Neighbouring pages share a data file of up to this many characters. Every reader downloads the
 * bundler's list of all files, and with a file for each page that list outweighs any one page.
 */
const PACK_SIZE = 256_000;

/** Puts the site's content on the disk: the pages' data, and the files that are served as they are. */
export function writeContentFolder(
  work: string,
  { pages, files }: SiteContent,
  rest: Omit<ContentManifest, "routes" | "folder" | "files">,
): void {
  const folder = join(work, "content");
  rmSync(folder, { recursive: true, force: true });
  const write = (path: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };

  const routes: ContentManifest["routes"] = [];
  const sidebars = new Map<LinkGroup[], string>();
  let pack = { name: "pages-0.json", pages: [] as string[], size: 0 };
  for (const [href, { sort, data, sidebar }] of pages) {
    const shared = sidebars.get(sidebar) ?? `sidebar-${sidebars.size}.json`;
    if (!sidebars.has(sidebar)) write(shared, JSON.stringify(JSON.stringify(sidebar)));
    sidebars.set(sidebar, shared);
    // The bundler needs far less time and memory for one string than for the tree inside it.
    const text = JSON.stringify(data());
    const previous = routes.at(-1);
    if (previous && (pack.size + text.length > PACK_SIZE || previous.sort !== sort)) {
      write(pack.name, JSON.stringify(pack.pages));
      pack = { name: `pages-${routes.length}.json`, pages: [], size: 0 };
    }
    pack.size += text.length;
    routes.push({ href, sort, pack: pack.name, entry: pack.pages.push(text) - 1, sidebar: shared });
  }
  write(pack.name, JSON.stringify(pack.pages));
  for (const [href, content] of files) {
    write(join("static", href.slice(rest.site.base.length)), content());
  }
  const manifest: ContentManifest = { ...rest, routes, folder, files: join(folder, "static") };
  write("manifest.json", JSON.stringify(manifest));
}
