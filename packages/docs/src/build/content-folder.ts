import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SiteWriter } from "../content/site";
import type { LinkGroup, SiteInfo } from "../shared/pages";

/** What the Docusaurus plugin reads. */
export interface ContentManifest {
  site: SiteInfo;
  routes: { href: string; sort: string; page: string; sidebar: string }[];
}

/** The site's content on disk: a data file for each page, and the files that are served as they are. */
export class ContentFolder implements SiteWriter {
  private readonly routes: ContentManifest["routes"] = [];
  private readonly sidebars = new Map<LinkGroup[], string>();

  constructor(
    private readonly folder: string,
    private readonly site: SiteInfo,
  ) {
    rmSync(folder, { recursive: true, force: true });
  }

  page(sort: string, href: string, data: object, sidebar: LinkGroup[]): void {
    const shared =
      this.sidebars.get(sidebar) ?? this.data(`sidebar-${this.sidebars.size}`, sidebar);
    this.sidebars.set(sidebar, shared);
    const page = this.data(`page-${this.routes.length}`, data);
    this.routes.push({ href, sort, page, sidebar: shared });
  }

  file(href: string, content: string | Uint8Array): void {
    this.write(join("static", href.slice(this.site.base.length)), content);
  }

  /** Writes the manifest, and returns the number of pages. */
  finish(): number {
    const manifest: ContentManifest = { site: this.site, routes: this.routes };
    this.write("manifest.json", JSON.stringify(manifest));
    return this.routes.length;
  }

  private data(name: string, value: unknown): string {
    // The bundler needs far less time and memory for one string than for the tree inside it.
    return this.write(`${name}.json`, JSON.stringify(JSON.stringify(value)));
  }

  private write(path: string, content: string | Uint8Array): string {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }
}
