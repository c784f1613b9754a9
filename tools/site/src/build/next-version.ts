import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { packagesOf } from "@kindsmith/core/config/packages";
import { tagged } from "@kindsmith/core/sources/arguments";
import { inWorkingTree } from "@kindsmith/core/sources/git/working-tree";
import type { ReleasesSource, Source } from "@kindsmith/core/sources/source";
import { kustomizationIn, readKustomization } from "@kindsmith/manifests/repository/kustomization";
import type { GenerateOptions } from "@kindsmith/targets/generate/options";
import { loadProjects, type Project } from "@kindsmith/targets/generate/projects";

/** What a preview calls the working tree. */
export const NEXT = "next";

/** Gives each project whose versions are the repository's own tags one more: the files on the disk. */
export async function withNextVersions(
  projects: Project[],
  options: GenerateOptions,
  root: string,
) {
  let isAnyChanged = false;
  const change = (source: Source): Source => {
    const own = tagged(source);
    const sources = own.form === "git" ? inWorkingTree(own, root)?.sources : undefined;
    if (own.form !== "git" || !sources?.length) return source;
    isAnyChanged = true;
    return { name: own.name, releases: [{ version: NEXT, sources }] } as ReleasesSource;
  };
  const sources = options.sources?.map(change);
  const packages = options.packages?.map((each) => ({
    ...each,
    sources: each.sources.map(change),
  }));
  const onDisk = isAnyChanged ? await loadProjects({ ...options, sources, packages }) : [];
  return projects.map((project) => {
    const next = onDisk.find(({ name }) => name === project.name)?.releases.at(-1);
    const isNew =
      next?.version === NEXT && project.releases.every(({ version }) => version !== NEXT);
    return isNew ? { ...project, releases: [...project.releases, next] } : project;
  });
}

/** The files and folders on this machine that the APIs are read from. */
export function localPathsOf(options: GenerateOptions, root: string): string[] {
  const pathsOf = (source: Source): string[] => {
    const own = tagged(source);
    if (own.form === "releases")
      return own.releases.flatMap(({ sources }) => sources.flatMap(pathsOf));
    if (own.form === "git") {
      const folders = inWorkingTree(own, root)?.folders ?? [];
      return own.kustomize ? folders.flatMap(inputsOfKustomization) : folders;
    }
    if (own.form === "helm") return [own.helm, ...(own.valuesFiles ?? [])].filter(existsSync);
    if (own.form === "kustomize") return inputsOfKustomization(own.kustomize);
    return own.form === "files" ? [own.text] : [];
  };
  return packagesOf(options).flatMap(({ sources }) =>
    sources.flatMap(pathsOf).map((path) => resolve(path)),
  );
}

/** A kustomization's folder, and the files outside it that it uses, as `config/default` does `../crd`. */
function inputsOfKustomization(folder: string): string[] {
  const kustomizations = new Set([kustomizationIn(resolve(folder)) ?? []].flat());
  const paths = [folder];
  for (const file of kustomizations) {
    const { bases, resources, patches, settings } = readKustomization(file);
    for (const base of bases) kustomizations.add(base);
    paths.push(file, ...resources, ...patches, ...settings);
  }
  return paths;
}
