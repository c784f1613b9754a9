import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import {
  type Config,
  compareMinors,
  embeddedApi,
  type GeneratedPackage,
  generate,
  InputError,
  isMinor,
  loadApi,
  type ReleasesSource,
} from "@kindsmith/codegen";
import type { Edition, PackageDocs, Series } from "../content/site";
import { KUBERNETES, segmentOf } from "../shared/addresses";

/** The first segments of the site's own routes. */
const RESERVED_NAMES = [KUBERNETES, "api", "assets", "compare", "manual", "releases"];

/** The built workspace package of that name, with its pages at `href`. */
export function workspacePackage(name: string, href: string, subpath = ""): PackageDocs {
  const root = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  const folder = join(root, "dist", subpath);
  const specifier = subpath ? `${name}/${subpath}` : name;
  if (!existsSync(folder)) throw new InputError(`${specifier} is not built; run npm run build`);
  return { name, specifier, root, folder, href };
}

/** The APIs that a config names: Kubernetes' embedded minors first, then each project. */
export async function loadSeries(config: Config, base: string, work: string): Promise<Series[]> {
  const minors = config.sources
    .filter((source): source is string => typeof source === "string" && isMinor(source))
    .sort(compareMinors);
  const all: Series[] = [];
  if (minors.length > 0) {
    const editions = [...new Set(minors)].map((minor) => minorEdition(minor, base));
    all.push({ name: KUBERNETES, title: "Kubernetes", editions });
  }
  for (const source of config.sources) {
    if (typeof source !== "object" || !("releases" in source)) continue;
    const { name, releases } = source;
    const refuse = (why: string) => new InputError(`source ${name}: ${why}`, { file: config.file });
    if (RESERVED_NAMES.includes(name) || all.some((series) => series.name === name)) {
      throw refuse("the site already has pages under that name; choose another");
    }
    if (new Set(releases.map(({ version }) => segmentOf(version))).size < releases.length) {
      throw refuse("two releases have the same version");
    }
    if (releases.some(({ sources }) => sources.some(isMinor))) {
      throw refuse("list an embedded minor as a source of its own, not inside a release");
    }
    const editions: Edition[] = [];
    for (const release of releases) {
      editions.push(await releaseEdition(config, name, release, base, work));
    }
    all.push({ name, title: name, editions });
  }
  if (all.length === 0) {
    const message = "the site needs an embedded minor or a source with releases";
    throw new InputError(message, { file: config.file });
  }
  return all;
}

function minorEdition(minor: string, base: string): Edition {
  const href = `${base}v${minor}/`;
  return {
    version: minor,
    title: `Kubernetes ${minor}`,
    href,
    api: embeddedApi(minor),
    models: workspacePackage("@kindsmith/models", `${href}models/`, `v${minor}`),
    pulumi: workspacePackage("@kindsmith/pulumi-types", `${href}pulumi/`, `v${minor}`),
  };
}

/** Generates the packages that users of this release would have, for TypeDoc and the examples. */
async function releaseEdition(
  config: Config,
  name: string,
  { version, sources }: ReleasesSource["releases"][number],
  base: string,
  work: string,
): Promise<Edition> {
  const href = `${base}${name}/${segmentOf(version)}/`;
  const api = await loadApi(sources, { kubernetes: config.kubernetes });
  const out = join(work, name, segmentOf(version));
  rmSync(out, { recursive: true, force: true });
  const { packages } = await generate({
    sources,
    out,
    targets: ["models", "pulumi"],
    name: config.name ?? name,
    kubernetes: config.kubernetes,
  });
  const generated = (target: string): PackageDocs => {
    const { name, folder: root } = packages.find(
      (each) => each.target === target,
    ) as GeneratedPackage;
    return { name, specifier: name, root, folder: join(root, "dist"), href: `${href}${target}/` };
  };
  const title = `${name} ${version}`;
  return { version, title, href, api, models: generated("models"), pulumi: generated("pulumi") };
}
