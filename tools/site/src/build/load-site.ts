import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import type { SiteSettings } from "@kindsmith/core/config/site";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { loadProjects } from "@kindsmith/targets/generate/projects";
import {
  type Manifest,
  readManifests,
  warnOfRefusedExamples,
  warnOfUnknownKinds,
} from "../content/examples/manifests";
import { PackageHistories, type PackageHistory } from "../content/releases/package-history";
import type { Edition, Series } from "../content/site";
import type { SiteInput } from "./request";
import { loadSeries } from "./series";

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
}

/** @param work where the editions' packages are generated, if TypeDoc is to read them */
export async function loadSite(
  input: SiteInput,
  base: string,
  work: string,
  observer: Observer,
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
  const histories = new PackageHistories(observer);
  // `generate` warns of what a server would refuse in a CRD, and old releases cannot be mended.
  const projects = await loadProjects({ sources, ...options, ...observer, checkCrds: false });
  const all = await loadSeries(projects, {
    config: options,
    root,
    base,
    work,
    histories,
  });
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
  return {
    root,
    configFile,
    base,
    title,
    settings,
    all,
    examples: manifests,
    packages: histories.all,
  };
}
