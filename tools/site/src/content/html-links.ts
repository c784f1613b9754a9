import { readFileSync } from "node:fs";
import { basename, join, posix, relative } from "node:path";
import type { LoadedSite } from "../build/load-site";
import { decoded, segmentOf } from "../shared/addresses";
import { withoutLatest } from "./latest";
import type { ManualPage } from "./manual";
import { packageHref } from "./releases/package-note";
import { changelogPage } from "./releases/release-pages";
import type { SiteContent } from "./site-content";
import { DEAD, type Lead, type LocalTarget } from "./written-links";

/** Finds the page of the HTML site that a link means, and adds the files that links need. */
export class HtmlLinks {
  constructor(
    private readonly site: LoadedSite,
    private readonly content: SiteContent,
    private readonly manual: ManualPage[],
  ) {}

  /** @param here the address of the page that has the link */
  from(here: string): Lead {
    return (target) => {
      const { path, rest, file, image } = target;
      const route = path.startsWith("/")
        ? this.routeAt(this.site.base + path.slice(1), rest)
        : undefined;
      if (route) return route;
      if (image) return this.imageAt(image, file as string) + rest;
      if (file) return this.pageOf(target, file, here);
      // Docusaurus also takes a route that is relative to the page or to its folder.
      const routes = [here, posix.dirname(here)].map((start) => posix.join(start, path));
      return routes.map((each) => this.routeAt(each, rest)).find(Boolean) ?? DEAD;
    };
  }

  private routeAt(written: string, rest: string): string | typeof DEAD | undefined {
    const { base } = this.site;
    if (this.content.files.has(written) && !written.endsWith("/index.html")) return written + rest;
    const href = withoutLatest(posix.join(decoded(written), "/"), this.site);
    const page = this.manual.find((each) => each.href === href);
    if (page) return inManual(page, rest);
    // Docusaurus makes the pages of categories, and checks the links to them.
    const exists = this.content.pages.has(href) || href.startsWith(`${base}manual/category/`);
    return exists ? href + rest : undefined;
  }

  private pageOf({ path, rest, sort }: LocalTarget, file: string, here: string) {
    const { root, base, packages } = this.site;
    const files = [file, join(file, "README.md"), join(file, "index.md")];
    const page = this.manual.find(({ original }) => files.includes(original));
    if (!path && page?.href !== here) return rest;
    if (page) return inManual(page, rest);
    const steps = relative(root, file).split(/[\\/]/);
    if (sort === "image" || basename(file) !== "CHANGELOG.md" || steps[0] === "..")
      return undefined;

    const owner = packages.find(({ folder }) => join(folder, "CHANGELOG.md") === file);
    if (owner) return packageHref(owner.name, base);
    const href = `${base}releases/${[...steps.slice(0, -1).map(segmentOf), "changelog"].join("/")}/`;
    this.content.page("article", href, () => changelogPage(file), []);
    return href + rest;
  }

  private imageAt(path: string, file: string): string {
    const href = `${this.site.base}manual/files/${path}`;
    this.content.file(href, () => readFileSync(file));
    return href;
  }
}

function inManual({ href, hasAnchor }: ManualPage, rest: string): string | typeof DEAD {
  const anchor = decoded(rest.replace(/^[^#]*#?/, ""));
  return !anchor || hasAnchor(anchor) ? href + rest : DEAD;
}
