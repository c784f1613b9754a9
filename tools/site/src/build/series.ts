import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { validatorOf } from "@kindsmith/manifests/library";
import { programOf } from "@kindsmith/targets/convert/program";
import type { Project, ProjectRelease } from "@kindsmith/targets/generate/projects";
import { crdFactsOf } from "../content/kinds/crd-facts";
import type { PackageHistories } from "../content/releases/package-history";
import { type ProjectPackage, packageNote } from "../content/releases/package-note";
import {
  type Edition,
  isLarge,
  type PackageDocs,
  REFERENCE_TARGETS,
  type Series,
} from "../content/site";
import { KUBERNETES, segmentOf } from "../shared/addresses";
import { EXAMPLE_WIDTH } from "../shared/editing";
import { NEXT } from "./next-version";
import { packageFolder } from "./requirements";

/** The first segments of the site's own routes. */
const RESERVED_NAMES = ["api", "assets", "compare", "manual", "releases"];

/** The version of a project whose sources have no releases, such as a folder of CRDs. */
const CURRENT = "current";

const UNNAMED = "kubernetes-apis";

export interface SeriesContext {
  config: Partial<Pick<Config, "file" | "name" | "options" | "packages">>;
  /** Where the user's installed packages are looked for. */
  root: string;
  base: string;
  work: string;
  /** The projects' titles, where the settings give them. */
  names: Record<string, string>;
  histories: PackageHistories;
  /** Keeps the releases that cannot change. */
  apis?: Map<ProjectRelease, Pick<Edition, "api" | "crds">>;
}

/** Reads every release of each project. */
export async function loadSeries(projects: Project[], context: SeriesContext): Promise<Series[]> {
  // Several packages may hold Kubernetes' minors, which have only one place on the site.
  const minors = projects.filter(({ embedded }) => embedded);
  const ordered = [
    ...projects.filter(({ embedded }) => !embedded),
    ...minors.toSorted((a, b) => b.releases.length - a.releases.length).slice(0, 1),
  ];
  const taken = new Set([...RESERVED_NAMES, KUBERNETES]);
  for (const { name, releases, embedded } of ordered) {
    const refuse = (cause: string) =>
      new InputError(
        `project ${name}: ${cause}`,
        context.config.file ? { file: context.config.file } : undefined,
      );
    if (taken.has(name) && !embedded) {
      throw refuse("the site already has pages under that name; choose another");
    }
    taken.add(name);
    if (new Set(releases.map(({ version }) => segmentOf(version ?? ""))).size < releases.length) {
      throw refuse("two releases have the same version");
    }
  }
  const all: Series[] = [];
  for (const project of ordered) all.push(await seriesOf(project, context));
  return all;
}

async function seriesOf(project: Project, context: SeriesContext): Promise<Series> {
  const { name, embedded, credits } = project;
  const { root, base, work } = context;
  const apis: Pick<Edition, "api" | "crds">[] = [];
  const hasFixedReleases = embedded || project.releases.at(-1)?.version === NEXT;
  for (const release of project.releases) {
    const loaded = context.apis?.get(release) ?? (await load(release));
    if (hasFixedReleases && release.version !== NEXT) context.apis?.set(release, loaded);
    apis.push(loaded);
  }
  const given = Object.entries(context.names).find(([each]) => each === name)?.[1];
  const title = given ?? (embedded ? "Kubernetes" : titleOf(name, apis.at(-1)?.api as Api));
  const isReferenced = !apis.some(({ api }) => isLarge(api));
  const versions = project.releases.map(({ version = CURRENT }) => version);
  const groups = new Set(apis.flatMap(({ api }) => api.kinds.map(({ group }) => group)));
  const packages = await packagesOf(project, groups, context);
  const noteOf = (each: ProjectPackage, version: string) =>
    packageNote(each, { versions, version, holdsAll: embedded, root, base });

  const python = await publishedPython(packages, context);
  const languages = await languagesOf(project, [...packages, ...python]);

  const editions: Edition[] = [];
  for (const [index, release] of project.releases.entries()) {
    const { version = CURRENT } = release;
    const href = embedded ? `${base}v${version}/` : `${base}${name}/${segmentOf(version)}/`;
    const subpath = embedded ? `v${version}` : "";
    const out = join(work, name, segmentOf(version));
    const [models, pulumi] = REFERENCE_TARGETS.map((target): PackageDocs | undefined => {
      const own = packages.find((each) => each.target === target);
      if (!own || !isReferenced) return undefined;
      const root = own.installed ?? join(out, target);
      const generate = (standalone: boolean) =>
        release.generate({ out, targets: [target], name: own.name, standalone });
      return {
        name: own.name,
        specifier: subpath ? `${own.name}/${subpath}` : own.name,
        specifierByGroup:
          own.byGroup && new Map([...own.byGroup].map(([group, { name }]) => [group, name])),
        root,
        folder: join(root, "dist", subpath),
        href: `${href}${target}/`,
        note: noteOf(own, version),
        generate: own.installed ? undefined : generate,
      };
    });
    const { api, crds } = apis[index] as Edition;
    const writers = languages.map(({ own, write }) => {
      return {
        own,
        write,
        note: isReferenced && hasReference(own) ? undefined : noteOf(own, version),
      };
    });
    editions.push({
      version,
      title: release.version ? `${title} ${version}` : title,
      href,
      api,
      prefix: subpath,
      packagesOf: (group) =>
        languages.map(({ own }) => examplePackage(holderOf(own, group), project)),
      noteOfGroup(group) {
        const own = languages[0]?.own.byGroup?.get(group);
        return own && noteOf(own, version);
      },
      validate: await validatorOf(api),
      models,
      pulumi,
      languageNotes: writers.flatMap(({ note }) => note ?? []),
      programsOf: (written) =>
        writers.flatMap(({ own, write, note }) => {
          const holder = holderOf(own, written.kind.group);
          const { target, name, version: held } = examplePackage(holder, project);
          const object = { ...written, name, version: held, edition: { prefix: subpath, api } };
          const program = programOf(write, [object], EXAMPLE_WIDTH);
          return program
            ? { ...program, target, note: holder === own ? note : noteOf(holder, version) }
            : [];
        }),
      crds,
    });
  }
  return {
    name,
    title,
    href: `${base}${name}/`,
    embedded,
    standalone: project.standalone,
    credits,
    packages,
    notes: [...packages, ...python].flatMap(
      (each) => noteOf(each, versions.at(-1) as string) ?? [],
    ),
    editions,
  };
}

async function load(release: ProjectRelease) {
  const { api, crds } = await release.loadWithCrds();
  return { api, crds: crdFactsOf(api, crds) };
}

function examplePackage({ target, name, history }: ProjectPackage, project: Project) {
  // The site is public, so it gets only the options that name the package in its language.
  const options = Object.entries(project.options).filter(([option]) =>
    /^(go-module|\w+-package)$/.test(option),
  );
  const version = history?.releases[0]?.version ?? "0.0.0";
  return { target, name, version, options: Object.fromEntries(options) };
}

const holderOf = (own: ProjectPackage, group: string) => own.byGroup?.get(group) ?? own;

const hasReference = ({ target }: { target: string }) =>
  REFERENCE_TARGETS.some((each) => each === target);

/** The packages whose targets write examples, those with reference pages first. */
async function languagesOf(project: Project, packages: ProjectPackage[]) {
  const ordered = [
    ...REFERENCE_TARGETS.flatMap((target) => packages.filter((each) => each.target === target)),
    ...packages.filter((each) => !hasReference(each)),
  ];
  const writers = await Promise.all(ordered.map(({ target }) => project.exampleWriter(target)));
  return ordered.flatMap((own, index) => (writers[index] ? { own, write: writers[index] } : []));
}

/** A project that was given no name goes by its API group. */
function titleOf(name: string, { kinds }: Api): string {
  if (name !== UNNAMED) return name;
  const [group, other] = new Set(kinds.map(({ group }) => group));
  return group && other === undefined ? group : "Custom resources";
}

async function packagesOf(
  project: Project,
  groups: Set<string>,
  context: SeriesContext,
): Promise<ProjectPackage[]> {
  const packages =
    publishedMinors(project, context) ??
    project.targets.map((each): ProjectPackage => ({ ...each }));
  const historyIn = (folder?: string) => (folder ? context.histories.of(folder, true) : undefined);
  for (const each of packages) {
    const folder = each.installed ?? each.folder;
    each.history = await historyIn(folder);
    const { target } = each;
    const ofGroup = project.targets.find((own) => own.target === target)?.ofGroup;
    if (!ofGroup) continue;
    each.byGroup = new Map();
    for (const group of groups) {
      const place = ofGroup(group || "core");
      each.byGroup.set(group, { target, ...place, history: await historyIn(place.folder) });
    }
  }
  return packages;
}

/** Where a config makes no package of its minors, kindsmith's own describe them, if installed. */
function publishedMinors(
  { embedded, releases, targets }: Project,
  { config, root }: SeriesContext,
) {
  if (!embedded || config.name || targets.some(({ folder }) => folder)) return undefined;
  const found = Object.entries({ models: "@kindsmith/models", pulumi: "@kindsmith/pulumi-types" })
    .map(([target, name]) => ({ target, name, installed: packageFolder(name, join(root, "x.js")) }))
    .filter(({ installed }) =>
      releases.every(({ version }) => installed && existsSync(join(installed, `dist/v${version}`))),
    );
  return found.length > 0 ? (found as ProjectPackage[]) : undefined;
}

/** Beside kindsmith's own packages of the minors, its Python package, by the name to import. */
async function publishedPython(
  packages: ProjectPackage[],
  { root, histories }: SeriesContext,
): Promise<ProjectPackage[]> {
  const folder =
    packages.some(({ installed }) => installed) &&
    packageFolder("@kindsmith/python", join(root, "x.js"));
  if (!folder) return [];
  return [
    { target: "python", name: "kindsmith", folder, history: await histories.of(folder, true) },
  ];
}
