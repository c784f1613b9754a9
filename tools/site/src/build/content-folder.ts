import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Manual } from "../content/manual";
import type { SiteWriter } from "../content/site";
import type { Link, LinkGroup, SiteInfo } from "../shared/pages";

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
  /** Its path among the files. */
  logo?: string;
  links: Link[];
  manual?: Manual;
}

export function readContent(work: string): ContentManifest {
  return JSON.parse(readFileSync(join(work, "content/manifest.json"), "utf8"));
}

/**
 * Neighbouring pages share a data file of up to this many characters. Every reader downloads the
 * bundler's list of all files, and with a file for each page that list outweighs any one page.
 */
const PACK_SIZE = 256_000;

/** The site's content on disk: the pages' data, and the files that are served as they are. */
export class ContentFolder implements SiteWriter {
  private readonly routes: ContentManifest["routes"] = [];
  private readonly sidebars = new Map<LinkGroup[], string>();
  private readonly folder: string;
  private pack = { name: "pages-0.json", pages: [] as string[], size: 0 };

  constructor(
    work: string,
    private readonly site: SiteInfo,
  ) {
    this.folder = join(work, "content");
    rmSync(this.folder, { recursive: true, force: true });
  }

  page(sort: string, href: string, data: object, sidebar: LinkGroup[]): void {
    if (!this.sidebars.has(sidebar)) {
      const name = `sidebar-${this.sidebars.size}.json`;
      this.write(name, JSON.stringify(JSON.stringify(sidebar)));
      this.sidebars.set(sidebar, name);
    }
    // The bundler needs far less time and memory for one string than for the tree inside it.
    const text = JSON.stringify(data);
    const isFull = this.pack.size + text.length > PACK_SIZE;
    const previous = this.routes.at(-1);
    if (previous && (isFull || previous.sort !== sort)) this.closePack();
    this.pack.size += text.length;
    const entry = this.pack.pages.push(text) - 1;
    const shared = this.sidebars.get(sidebar) as string;
    this.routes.push({ href, sort, pack: this.pack.name, entry, sidebar: shared });
  }

  file(href: string, content: string | Uint8Array): void {
    this.write(join("static", href.slice(this.site.base.length)), content);
  }

  finish(rest: Omit<ContentManifest, "site" | "routes" | "folder" | "files">): void {
    this.closePack();
    const { site, routes, folder } = this;
    const manifest: ContentManifest = {
      site,
      routes,
      folder,
      files: join(folder, "static"),
      ...rest,
    };
    this.write("manifest.json", JSON.stringify(manifest));
  }

  private closePack(): void {
    this.write(this.pack.name, JSON.stringify(this.pack.pages));
    this.pack = { name: `pages-${this.routes.length}.json`, pages: [], size: 0 };
  }

  private write(path: string, content: string | Uint8Array): void {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}
