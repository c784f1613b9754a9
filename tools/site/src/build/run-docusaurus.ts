import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import manifest from "../../package.json" with { type: "json" };
import { endOf } from "./child";
import type { ContentManifest } from "./content-folder";
import { linkPackages } from "./link-packages";
import { ownFile } from "./own-files";
import { packageFolder } from "./requirements";

/** Each thread that draws pages loads its own copy of the site's code, so a small site gets one. */
const PAGES_PER_THREAD = 500;
const MAX_THREADS = 4;

function threadsFor(pages: number): number {
  return Math.min(Math.ceil(pages / PAGES_PER_THREAD), availableParallelism(), MAX_THREADS);
}

/** Makes the work folder a Docusaurus site, and builds that into its `build` folder. */
export async function runDocusaurus(
  work: string,
  content: ContentManifest,
  observer: Observer,
  signal?: AbortSignal,
) {
  const core = packageFolder("@docusaurus/core") as string;
  const fromPreset = join(packageFolder("@docusaurus/preset-classic") as string, "package.json");
  // Docusaurus looks for these from the site's folder.
  linkPackages(work, ["@docusaurus/core", "@docusaurus/preset-classic", "react", "react-dom"]);
  const theme = packageFolder("@docusaurus/theme-classic", fromPreset) as string;
  linkPackages(work, ["@mdx-js/react"], join(theme, "package.json"));
  const { browserslist } = manifest;
  writeFileSync(join(work, "package.json"), JSON.stringify({ private: true, browserslist }));
  writeFileSync(
    join(work, "docusaurus.config.js"),
    `module.exports = require(${JSON.stringify(ownFile("site-config.js"))})(__dirname);\n`,
  );

  const child = spawn(process.execPath, [join(core, "bin/docusaurus.mjs"), "build"], {
    cwd: work,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      DOCUSAURUS_SSG_WORKER_THREADS: String(threadsFor(content.routes.length)),
      ...process.env,
      // The update check would use the network, and React's markup has no space to save.
      NO_UPDATE_NOTIFIER: "1",
      SKIP_HTML_MINIFICATION: "true",
    },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  // Docusaurus handles other signals itself, but only once it is no longer busy.
  const status = await endOf(child, "SIGKILL", signal);

  const said = withOriginalPaths(stripVTControlCharacters(output), work, content);
  if (status !== 0) {
    const cause = said.replace(/^(\s+at |\[INFO\] ).*\n/gm, "").trim();
    throw new InputError(`Docusaurus could not build the site (${status}):\n${cause}`);
  }
  for (const message of said.split(/^(?=\[[A-Z]+\] )/m)) {
    const [, warning] = /^\[WARNING\] (.*)/s.exec(message) ?? [];
    if (warning) observer.onWarning?.(warning.trim().replace(/\s+/g, " "));
  }
}

/** Docusaurus reads copies of the Markdown pages. A message should name the user's own file. */
function withOriginalPaths(text: string, work: string, { manual }: ContentManifest): string {
  const originals = new Map(manual.map(({ path, original }) => [path, original]));
  return text
    .replaceAll(join(work, "manual/"), "manual/")
    .replace(/(?:\.\/)?\bmanual\/(\S+?\.mdx?)\b/g, (copy, path) => originals.get(path) ?? copy);
}
