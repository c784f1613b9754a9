import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { ORIGIN } from "@kindsmith/core/config/site";
import { counted } from "@kindsmith/core/counted";
import { InputError } from "@kindsmith/core/input-error";
import { buildSite } from "@kindsmith/site/build/index";
import type { SiteRequest } from "@kindsmith/site/build/request";
import { type Command, choiceOf, minorIn, parseArguments } from "./command.js";
import { printable, withProgress } from "./progress.js";

const HELP = `Builds a reference site: every kind and field, the packages, and what changed in each version.

Usage: kindsmith site [API…] --out DIR [OPTIONS]

An API is what kindsmith generate takes. With none, kindsmith.config.json says what to describe,
and its "site" section gives the title, the logo, Markdown pages and examples.

Options:
  --out DIR           Where the site goes: an empty folder, or one with an earlier site
  --format FORMAT     html (the default), or markdown, which needs no Docusaurus
  --one-file          With markdown: one README.md, of each project's newest version
  --base PATH         The path at which it is hosted (default: KINDSMITH_SITE_BASE, or /)
  --url ORIGIN        The origin that hosts it, for the sitemap (default: KINDSMITH_SITE_URL)
  --serve             Serve it on this machine and follow your files; --out is then optional
  --port PORT         The port for --serve (default: PORT, or 3000)
  --name NAME         The npm name of the package that is generated from the APIs
  --target LIST       That package's targets; models and pulumi have reference pages
  --kubernetes MINOR  Where CRDs take ObjectMeta from (default: the config's, or the newest)
  --config FILE       Use this config file instead of the nearest kindsmith.config.json

Examples:
  kindsmith site config/crd --serve
  kindsmith site --out public --base /operator/
  kindsmith site config/crd --format markdown --out docs/api
`;

export const command: Command = {
  help: HELP,
  async run(args) {
    const { request, port } = readOptions(args);
    // Ending by way of `exit` stops the builder's processes and removes its temporary files.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    }
    // Standard input can be read only once, so there is nothing to follow.
    const isOnce = request.sources?.includes("-");
    const out = request.out ?? (isOnce ? temporaryFolder() : undefined);
    const lines = await withProgress(async (observer) => {
      const built = out && (await buildSite({ ...request, out }, observer));
      const written =
        built && request.out && `Wrote ${counted(built.pages, "page")} to ${printable(out)}.`;
      if (port === undefined) return [written];
      const { previewSite } = await import("@kindsmith/site/build/preview");
      const { serveSite } = await import("@kindsmith/site/build/serve");
      // A preview has a version that was never released, so it is not what --out gets.
      const url = await (out && isOnce
        ? serveSite(out, port, observer)
        : previewSite({ ...request, out: temporaryFolder() }, port, observer));
      return [written, `The site is at ${url}`];
    });
    process.stdout.write(`${lines.filter(Boolean).join("\n")}\n`);
    return 0;
  },
};

function readOptions(args: string[]): { request: Partial<SiteRequest>; port?: number } {
  const { values, positionals } = parseArguments("site", args, {
    out: { type: "string" },
    format: { type: "string", default: "html" },
    "one-file": { type: "boolean" },
    base: { type: "string" },
    url: { type: "string" },
    serve: { type: "boolean" },
    port: { type: "string" },
    name: { type: "string" },
    target: { type: "string", multiple: true },
    kubernetes: { type: "string" },
    config: { type: "string" },
  });
  const { out, serve, name, config, base = process.env.KINDSMITH_SITE_BASE } = values;
  const url = values.url ?? (process.env.KINDSMITH_SITE_URL || undefined);
  // An empty value is most often a shell variable that was not set. An empty base is the root.
  for (const [option, value] of Object.entries(values)) {
    if (option !== "base" && [value].flat().includes(""))
      throw new InputError(`--${option} is empty`);
  }
  if (positionals.includes("")) throw new InputError("an API argument is empty");
  const format = choiceOf("format", values.format, ["html", "markdown"]);
  if (serve && format !== "html") throw new InputError("--serve shows only the html format");
  const oneFile = values["one-file"];
  if (oneFile && format === "html") throw new InputError("--one-file goes with --format markdown");
  if (!out && !serve) throw new InputError("--out is required, or --serve for a preview");
  if (values.port && !serve) throw new InputError("--port goes with --serve");
  if (url && !new RegExp(ORIGIN.pattern).test(url)) {
    throw new InputError(`--url takes ${ORIGIN.what}, not ${JSON.stringify(url)}`);
  }
  const targets = values.target?.flatMap((list) => list.split(",")).map((each) => each.trim());
  const kubernetes = minorIn(values.kubernetes);
  return {
    request: {
      sources: positionals,
      out,
      format,
      oneFile,
      base,
      url,
      name,
      targets,
      kubernetes,
      config,
    },
    port: serve ? portIn(values.port ?? (process.env.PORT || "3000")) : undefined,
  };
}

function portIn(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InputError(`the port ${text} must be a number from 0 to 65535`);
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "kindsmith-preview-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
