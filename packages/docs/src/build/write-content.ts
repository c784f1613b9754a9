// Writes the site's content, in a process of its own whose memory is free before Docusaurus starts.
import { join } from "node:path";
import { InputError, loadConfig } from "@kindsmith/codegen";
import { readManifests } from "../content/examples/manifests";
import { homePage } from "../content/home";
import { writeManual } from "../content/manual";
import { writeLibraryReference } from "../content/reference/write-reference";
import { releasesPage } from "../content/releases";
import type { Edition, Series } from "../content/site";
import { writeEdition } from "../content/write-edition";
import { ContentFolder } from "./content-folder";
import { loadReference } from "./reference";
import { loadSeries } from "./series";

interface Settings {
  config: string;
  base: string;
  /** The repository, the site's workspace, and a folder for this build alone. */
  root: string;
  workspace: string;
  work: string;
}

const report = (text: string) => process.stderr.write(`site: ${text}\n`);

async function writeContent({ base, root, workspace, work, ...settings }: Settings) {
  const config = loadConfig(settings.config);
  if (!config) throw new InputError("there is no config file", { file: settings.config });
  const all = await loadSeries(config, base, join(work, "packages"));
  const { symbols, libraries } = await loadReference(all, base, join(work, "typedoc"), report);
  const apis = all.map(({ name, title, editions }) => ({
    name,
    title,
    editions: editions.map(({ version, href }) => ({ version, href })),
  }));
  const site = new ContentFolder(join(work, "content"), { base, apis });

  const articles = writeManual(root, base, site);
  const examples = readManifests(join(workspace, "examples"));
  const shared = { symbols, libraries, articles, examples };
  for (const series of all) {
    for (const edition of series.editions) writeEdition({ ...shared, series, edition }, site);
  }
  writeLibraryReference(libraries, symbols, site);
  const series = all[0] as Series;
  const edition = series.editions.at(-1) as Edition;
  site.page("home", base, homePage({ ...shared, series, edition }), []);
  site.page("compare", `${base}compare/`, { title: "Compare versions" }, []);
  site.page("article", `${base}releases/`, releasesPage(root), []);
  report(`Docusaurus builds ${site.finish()} pages`);
}

try {
  await writeContent(JSON.parse(process.argv[2] as string));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  report(error.message);
  process.exitCode = 2;
}
