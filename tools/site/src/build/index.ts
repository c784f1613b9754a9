/** What `kindsmith site` calls. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { ContentError, runContentStep } from "./content-step";
import { checkOutputFolder, replaceSite } from "./output-folder";
import type { BuildInput, SiteRequest, SiteResult } from "./request";
import { missingRequirements, SITE_NEEDS } from "./requirements";
import { runDocusaurus } from "./run-docusaurus";

/** The base path with a slash at each end. */
export function basePathOf(request: SiteRequest): string {
  const base = `/${request.base ?? ""}/`.replace(/\/+/g, "/");
  if (!/^(\/[\w~-][\w.~-]*)*\/$/.test(base)) {
    const cause = `the base path ${request.base} must be a path such as /reference/, with no host`;
    throw new InputError(cause);
  }
  return base;
}

/** Builds a site. The output folder changes only after all of it has been built. */
export async function buildSite(
  request: SiteRequest & BuildInput,
  observer: Observer,
  signal?: AbortSignal,
): Promise<SiteResult> {
  const base = basePathOf(request);
  checkOutputFolder(request.out);

  const work = realpathSync(mkdtempSync(join(tmpdir(), "kindsmith-site-")));
  const removeWork = () => rmSync(work, { recursive: true, force: true });
  process.once("exit", removeWork);
  try {
    const build = request.format === "markdown" ? buildMarkdown : buildHtml;
    const pages = await build(request, base, work, warningOnce(observer), signal);
    await replaceSite(join(work, "build"), request.out, base);
    return { pages };
  } finally {
    process.off("exit", removeWork);
    removeWork();
  }
}

/** A source is read once for its pages and once for each package, and warns each time. */
function warningOnce(observer: Observer): Observer {
  const said = new Set<string>();
  const onWarning = (message: string) => {
    if (!said.has(message)) observer.onWarning?.(message);
    said.add(message);
  };
  return { ...observer, onWarning };
}

async function buildMarkdown(request: SiteRequest, _: string, work: string, observer: Observer) {
  const { writeMarkdown } = await import("../markdown/write-markdown");
  return writeMarkdown(request, join(work, "build"), observer);
}

async function buildHtml(
  request: SiteRequest,
  base: string,
  work: string,
  observer: Observer,
  signal?: AbortSignal,
) {
  const missing = missingRequirements(SITE_NEEDS);
  if (missing) throw new InputError(`${missing}\nWith --format markdown it needs none of them.`);
  const job = { input: request, base, work, whole: true };
  const content = await runContentStep(job, observer, signal).catch((error) => {
    throw error instanceof ContentError ? new InputError(error.message) : error;
  });
  const pages = content.routes.length + content.manual.length;
  observer.onProgress?.(`Docusaurus builds ${pages} pages`);
  await runDocusaurus(work, content, observer, signal);
  return pages;
}
