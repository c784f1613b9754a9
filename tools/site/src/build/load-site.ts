import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import type { SiteSettings } from "@kindsmith/core/config/site";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { loadProjects, type Project } from "@kindsmith/targets/generate/projects";
import {
  type Manifest,
  readManifests,
  warnOfRefusedExamples,
  warnOfUnknownKinds,
} from "../content/examples/manifests";
import { PackageHistories, type PackageHistory } from "../content/releases/package-history";
import type { Edition, Series } from "../content/site";
import { localPathsOf, withNextVersions } from "./next-version";
import type { BuildInput } from "./request";
import { loadSeries, type SeriesContext } from "./series";

/** All that a site is made from, in either format. */
export interface LoadedSite {
  /** The config's folder, or else the current one. */
  root: string;
  /** What messages call the settings. */
  configFile: string;
  /** The path of the home page. */
  base: string;
  title: string;
  settings: SiteSettings;
  /** The user's own projects first, and Kubernetes last. */
  all: Series[];
  examples: Manifest[];
  /** The projects' packages that exist, and the others that the settings name. */
  packages: PackageHistory[];
  /** For a preview, the files and folders to watch. */
  inputs: string[];
}

/** What a preview keeps from one load to the next, until the config changes. */
export interface Memory {
  projects?: Project[];
  histories?: PackageHistories;
  apis?: SeriesContext["apis"];
}

/** @param work where the editions' packages are generated, if TypeDoc is to read them */
export async function loadSite(
  input: BuildInput,
  base: string,
  work: string,
  observer: Observer,
  memory: Memory = {},
): Promise<LoadedSite> {
  const { sources = [], name, targets } = input;
  const nearest = loadConfig(input.config);
  // The nearest config describes its own APIs, not those that the arguments name.
  const config = sources.length === 0 || input.config ? nearest : undefined;
  if (sources.length === 0 && !config?.sources.length && !config?.packages?.length) {
    const cause = "name an API, or list packages in kindsmith.config.json";
    throw new InputError(`${cause}; see kindsmith site --help`);
  }
  const settings = { ...config?.site, url: input.url ?? config?.site?.url };
  const { logo, introductionFile, docs, examples, packages = [] } = settings;
  for (const path of [logo, introductionFile, docs, examples, ...packages]) {
    if (path === undefined || existsSync(path)) continue;
    throw new InputError(
      `"site" names ${path}, which does not exist`,
      config && { file: config.file },
    );
  }

  const options = {
    ...config,
    ...(sources.length > 0 ? { sources, packages: undefined } : {}),
    name: name ?? config?.name,
    targets: targets ?? config?.targets,
    kubernetes: input.kubernetes ?? nearest?.kubernetes,
  };
  const root = config ? dirname(config.file) : process.cwd();
  // `generate` warns of what a server would refuse in a CRD, and old releases cannot be mended.
  const loading = { sources, ...options, ...observer, checkCrds: false };
  memory.projects ??= await loadProjects(loading);
  memory.histories ??= new PackageHistories(observer);
  const { histories, apis } = memory;
  const projects = input.preview
    ? await withNextVersions(memory.projects, loading, root)
    : memory.projects;
  const { names = {} } = settings;
  for (const name of Object.keys(names).filter(
    (each) => !projects.some(({ name }) => name === each),
  )) {
    const known = projects.map(({ name }) => name).join(", ");
    throw new InputError(
      `"names" has ${name}, and the projects are ${known}`,
      config && { file: config.file },
    );
  }
  const context = { config: options, root, base, work, names, histories, apis };
  const all = await loadSeries(projects, context);
  for (const folder of packages) await histories.of(folder);
  const manifests = examples ? readManifests(examples) : [];
  for (const { editions } of all)
    warnOfRefusedExamples(editions.at(-1) as Edition, manifests, observer);
  warnOfUnknownKinds(
    all.flatMap(({ editions }) => editions),
    manifests,
    observer,
  );
  const title =
    settings.title ?? (all.length === 1 ? `${all[0]?.title} reference` : "API reference");
  const configFile = config?.file ?? join(root, "kindsmith.config.json");
  const own = [configFile, logo, introductionFile, examples, docs, docs && join(root, "README.md")];
  return {
    root,
    configFile,
    base,
    title,
    settings,
    all,
    examples: manifests,
    packages: histories.all,
    inputs: input.preview
      ? [...own.flatMap((path) => path ?? []), ...localPathsOf(loading, root)]
      : [],
  };
}
