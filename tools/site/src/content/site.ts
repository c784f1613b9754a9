import type { Api } from "@kindsmith/core/model/api";
import type { ApiValidator } from "@kindsmith/manifests/library";
import type { Project } from "@kindsmith/targets/generate/projects";
import type { Example, ExampleObject } from "@kindsmith/targets/kit/example";
import type { ExamplePackage } from "../shared/editing";
import type { PackageNote } from "../shared/pages";
import type { CrdFacts } from "./kinds/crd-facts";
import type { ProjectPackage } from "./releases/package-note";

/** The targets whose packages have reference pages. */
export const REFERENCE_TARGETS = ["models", "pulumi"] as const;

const MAX_TYPES = 20_000;

/** A package, or the part of one that holds an edition. */
export interface PackageDocs {
  /** What its modules' import paths start with: `@kindsmith/models/v1.34`. */
  specifier: string;
  /** If it is split by API group, what the paths of each group's modules start with. */
  specifierByGroup?: Map<string, string>;
  /** The package's name and its root folder. */
  name: string;
  root: string;
  /** The folder of the edition's modules. */
  folder: string;
  href: string;
  note?: PackageNote;
  /** Writes the package to `root`. One that is installed needs no writing. */
  generate?: (standalone: boolean) => Promise<unknown>;
}

/** One version of one API. */
export interface Edition {
  version: string;
  /** Such as `Kubernetes 1.34`. */
  title: string;
  href: string;
  api: Api;
  /** Its subpath in its packages, such as `v1.34`. */
  prefix: string;
  /** The packages that hold a group's kinds. */
  packagesOf(group: string): ExamplePackage[];
  /** If the packages are split by API group, which release of the first holds a group. */
  noteOfGroup(group: string): PackageNote | undefined;
  validate: ApiValidator;
  /** Each is absent if the project does not have that target. */
  models?: PackageDocs;
  pulumi?: PackageDocs;
  /** Which releases of the project's Go and Python packages have this version. */
  languageNotes: PackageNote[];
  /** A manifest as a program in the types of each of the project's packages. */
  programsOf(object: Pick<ExampleObject, "kind" | "manifest" | "comments">): Program[];
  crds: CrdFacts;
}

export interface Program extends Example {
  target: string;
  /** The package that it imports, unless that has reference pages. */
  note?: PackageNote;
}

/** An API through its versions. */
export interface Series {
  name: string;
  title: string;
  /** The project's own page. */
  href: string;
  /** Whether its versions are Kubernetes' minors. */
  embedded: boolean;
  standalone: boolean;
  credits: Project["credits"];
  packages: ProjectPackage[];
  /** What those packages are now. */
  notes: PackageNote[];
  /** Oldest first. */
  editions: Edition[];
}

/** Whether an API is too large for TypeDoc, and for a search through all its descriptions. */
export function isLarge({ types }: Api): boolean {
  return Object.keys(types).length > MAX_TYPES;
}

/** An edition's packages that have reference pages. */
export function referencesOf(edition: Edition): PackageDocs[] {
  return REFERENCE_TARGETS.flatMap((target) => edition[target] ?? []);
}

/** Which releases of its packages have this edition, those with reference pages first. */
export function notesOf(edition: Edition): PackageNote[] {
  return [...referencesOf(edition).flatMap(({ note }) => note ?? []), ...edition.languageNotes];
}

export function kindHref(edition: Edition, typeId: string): string {
  return `${edition.href}${typeId}/`;
}

/** Makes a function work out its answer once for each edition. */
export function perEdition<T>(compute: (edition: Edition) => T): (edition: Edition) => T {
  const answers = new WeakMap<Edition, T>();
  return (edition) => {
    if (!answers.has(edition)) answers.set(edition, compute(edition));
    return answers.get(edition) as T;
  };
}
