// The program that content-step.ts starts.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { describeSite } from "../content/describe-site";
import { copyManual } from "../content/manual";
import { editorHref, segmentOf } from "../shared/addresses";
import { writeContentFolder } from "./content-folder";
import type { ContentJob, ContentMessage } from "./content-step";
import { loadSite } from "./load-site";
import { NO_JEKYLL } from "./output-folder";
import { ownFile } from "./own-files";
import { loadReference } from "./reference";

async function writeContent({ input, base, work, whole }: ContentJob, observer: Observer) {
  const site = await loadSite(input, base, join(work, "packages"), observer);
  const reference = await loadReference(site, join(work, "packages"), observer);
  const { content, info, manual, links, footer } = describeSite(site, reference, whole);
  const { docs, logo: logoFile, tagline, url, color } = site.settings;
  if (whole && docs) copyManual(docs, manual, join(work, "manual"));
  const logo = whole && logoFile ? segmentOf(basename(logoFile)) : undefined;
  if (logo) content.file(base + logo, () => readFileSync(logoFile as string));
  for (const name of readdirSync(ownFile("ui/editor"))) {
    content.file(editorHref(base) + name, () => readFileSync(ownFile(`ui/editor/${name}`)));
  }
  if (whole) content.file(base + NO_JEKYLL, () => "");

  observer.onProgress?.("Writing the pages");
  writeContentFolder(work, content, {
    site: { ...info, preview: input.preview },
    color,
    footer,
    title: site.title,
    tagline,
    url,
    logo,
    links: links.map((link) => ({ ...link, isFile: content.files.has(link.href) })),
    manual: manual.map(({ path, original, slug, defaults }) => ({
      path,
      original,
      slug,
      defaults,
    })),
  });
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
