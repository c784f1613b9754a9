import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { portablePath } from "@kindsmith/core/paths";
import type { Observer } from "@kindsmith/core/sources/observer";
import { type LoadedSite, loadSite } from "../build/load-site";
import type { SiteRequest } from "../build/request";
import { introductionOf } from "../content/introduction";
import { withoutLatest } from "../content/latest";
import { safeInMdx } from "../content/text/rewrite";
import { DEAD, type Lead, WrittenLinks } from "../content/written-links";
import { decoded } from "../shared/addresses";
import { oneFile } from "./one-file";
import { addProjectFiles, document, fileOf, indexOf, linkFrom } from "./project-files";

type Files = Map<string, () => string | Uint8Array>;

/** Writes the reference and the notes as plain files, and returns the number of pages. */
export async function writeMarkdown(input: SiteRequest, folder: string, observer: Observer) {
  const site = await loadSite(input, "/", folder, observer);
  const pages: Files = new Map();
  for (const series of site.all)
    addProjectFiles(site, series, (path, text) => pages.set(path, text));
  const images: Files = new Map();
  const links = new WrittenLinks(site.root);
  const written = introductionOf(site, links, leadIn(site, input, new Set(pages.keys()), images));
  links.check();

  const introduction = safeInMdx(written ?? "");
  if (input.oneFile) pages.clear();
  pages.set(indexOf("/"), () => (input.oneFile ? oneFile : index)(site, introduction));
  for (const [path, content] of [...pages, ...images]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content());
  }
  return pages.size;
}

function index({ title, all }: LoadedSite, introduction: string): string {
  const to = linkFrom(indexOf("/"));
  const projects = all.map(({ title, href, editions }) => {
    const versions = editions.map((each) => to(each.version, indexOf(each.href))).reverse();
    return `- ${to(title, indexOf(href))}: ${versions.join(", ")}`;
  });
  return document(title, [introduction, projects.join("\n")]);
}

/** A site generator refuses a link to what it was not given, so any such link becomes its text. */
function leadIn(site: LoadedSite, request: SiteRequest, pages: Set<string>, images: Files): Lead {
  const out = resolve(request.out);
  const isIn = (folder: string, path: string) => path.startsWith(folder + sep);
  // The user's own pages are taken to be those in `docs`, or else beside the output.
  const docs = site.settings.docs ?? dirname(out);
  const isNeighbour = (file: string) =>
    /\.mdx?$/.test(file) && isIn(site.root, docs) && isIn(docs, out) && isIn(docs, file);

  return ({ path, rest, file, image }) => {
    if (!path) return rest;
    const href = withoutLatest(posix.join(decoded(path), "/"), site);
    const page = [indexOf(href), fileOf(href)].find((each) => pages.has(each));
    if (page) return request.oneFile ? undefined : `.${page}`;
    if (file && image) {
      images.set(`/files/${image}`, () => readFileSync(file));
      return `./files/${image}`;
    }
    if (file && isNeighbour(file)) return encodeURI(portablePath(out, file)) + rest;
    // The HTML site has more routes than these files.
    return file || path.startsWith("/") ? undefined : DEAD;
  };
}
