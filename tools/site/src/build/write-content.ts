// The program that content-step.ts starts.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { homePage } from "../content/home";
import { kindDirectory } from "../content/kinds/directory";
import { copyManual, manualImages } from "../content/manual";
import { projectPage } from "../content/project-page";
import { writeLibraryReference } from "../content/reference/write-reference";
import { releasesPage } from "../content/releases/releases-page";
import type { Edition, Series } from "../content/site";
import { writeEdition } from "../content/write-edition";
import { kindDirectoryHref, segmentOf } from "../shared/addresses";
import type { ApiInfo } from "../shared/pages";
import { ContentFolder } from "./content-folder";
import type { ContentJob, ContentMessage } from "./content-step";
import { loadSite } from "./load-site";
import { loadReference } from "./reference";

async function writeContent({ input, base, work, whole }: ContentJob, observer: Observer) {
  const loaded = await loadSite(input, base, join(work, "packages"), observer);
  const { all, settings, title, examples } = loaded;
  const { symbols, libraries } = await loadReference(
    loaded,
    base,
    join(work, "packages"),
    observer,
  );
  const library = libraries.find((each) => symbols.module(each, ""))?.href;
  const site = new ContentFolder(work, { base, apis: all.map(apiInfo), library });

  const docs = whole ? settings.docs : undefined;
  const { manual, articles = [] } = docs ? copyManual(loaded.root, docs, work, base) : {};
  for (const [href, file] of manual ? manualImages(manual, base) : []) {
    site.file(href, readFileSync(file));
  }
  const shared = { symbols, libraries, articles, examples };
  for (const series of all) {
    for (const edition of series.editions) {
      observer.onProgress?.(`Writing the pages of ${edition.title}`);
      writeEdition({ ...shared, series, edition }, site);
    }
    site.page("article", series.href, projectPage(series, base), []);
  }
  writeLibraryReference(libraries, symbols, site);
  const series = all[0] as Series;
  const context = { ...shared, series, edition: series.editions.at(-1) as Edition };
  site.page("home", base, homePage(context, loaded, manual), []);
  site.file(kindDirectoryHref(base), JSON.stringify(kindDirectory(all)));
  site.page("compare", `${base}compare/`, { title: "Compare versions" }, []);
  site.page("article", `${base}releases/`, releasesPage(all, loaded.packages, base), []);

  const logo = whole && settings.logo ? segmentOf(basename(settings.logo)) : undefined;
  if (logo) site.file(base + logo, readFileSync(settings.logo as string));
  const { tagline, links = [] } = settings;
  site.finish({ title, tagline, url: input.url ?? settings.url, logo, links, manual });
}

function apiInfo({ name, title, href, editions }: Series): ApiInfo {
  const { models, pulumi } = editions[0] as Edition;
  return {
    name,
    title,
    href,
    references: [
      ...(models ? [{ label: "Models", href: "models/" }] : []),
      ...(pulumi ? [{ label: "Pulumi", href: "pulumi/" }] : []),
    ],
    editions: editions.map(({ version, href }) => ({ version, href })),
  };
}

const send = (message: ContentMessage) => void process.send?.(message);
writeContent(JSON.parse(process.argv[2] as string), {
  onProgress: (progress) => send({ progress }),
  onWarning: (warning) => send({ warning }),
}).catch((error) => {
  if (!(error instanceof InputError || (error instanceof Error && "syscall" in error))) throw error;
  send({ error: error.message });
  process.exitCode = 2;
});
