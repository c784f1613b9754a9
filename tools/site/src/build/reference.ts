import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { Reference } from "../content/describe-site";
import {
  declarationsIn,
  exportedModules,
  generatedModules,
  type ModuleEntry,
} from "../content/reference/modules";
import { SymbolTable } from "../content/reference/symbol-table";
import type { PackageHistory } from "../content/releases/package-history";
import { currentNote } from "../content/releases/package-note";
import { type Edition, type PackageDocs, referencesOf } from "../content/site";
import { segmentOf } from "../shared/addresses";
import { declarePulumi, linkPackages } from "./link-packages";
import type { LoadedSite } from "./load-site";
import { type NamedJob, reflectAll } from "./typedoc-pool";

/** What the declarations of a generated package import, unless it is standalone. */
const IMPORTED = ["runtime", "validate", "models", "pulumi-types"].map((n) => `@kindsmith/${n}`);

/** Has TypeDoc read every edition's packages, and the libraries that they share. */
export async function loadReference(
  { all, packages, root, base }: LoadedSite,
  work: string,
  observer: Observer,
): Promise<Reference> {
  rmSync(work, { recursive: true, force: true });
  const canImport = linkPackages(work, IMPORTED, join(root, "x.js"));
  const paths = { "@pulumi/pulumi": [declarePulumi(work)] };
  const entries: ModuleEntry[] = [];
  const jobOf = (title: string, modules: ModuleEntry[]): NamedJob => {
    entries.push(...modules);
    return { title, files: modules.map(({ file }) => file) };
  };

  const jobs: NamedJob[] = [];
  for (const { editions, standalone, embedded } of all) {
    for (const edition of editions) {
      const owners = referencesOf(edition);
      observer.onProgress?.(`Generating the packages of ${edition.title}`);
      // A standalone package gives TypeDoc the types that it could not import.
      for (const { generate } of owners) await generate?.(standalone || !canImport);
      const hidden = standalone || canImport || embedded ? () => false : onlyIfStandalone(edition);
      const modules = owners.flatMap(generatedModules).filter((module) => !hidden(module));
      const recurring = owners.filter(({ generate }) => generate).map(({ name }) => name);
      const scope = { prefix: edition.href, packages: recurring };
      jobs.push({ ...jobOf(edition.title, modules), generated: true, paths, scope });
    }
  }

  const installed = all.flatMap((series) => series.packages).filter((each) => each.installed);
  const library = (history: PackageHistory) => libraryDocs(history, base);
  const written = packages.filter(({ generated }) => !generated).map(library);
  const generated = installed.flatMap(({ history }) => (history ? [library(history)] : []));
  const exported = written.flatMap(exportedModules);
  const unbuilt = exported.find(({ file }) => !existsSync(file));
  if (unbuilt)
    throw new InputError(`${unbuilt.owner.name} is not built: ${unbuilt.file} is missing`);
  const outsideMinors = ({ path }: ModuleEntry) => !/^v1\.\d+(\/|$)/.test(path);
  jobs.push({
    ...jobOf("the libraries", [
      ...exported,
      ...generated.flatMap((owner) => generatedModules(owner).filter(outsideMinors)),
    ]),
    sources: written
      .filter(({ folder }) => existsSync(folder))
      .flatMap(({ folder }) => declarationsIn(folder).map((name) => join(folder, name))),
  });

  const filled = jobs.filter(({ files }) => files.length > 0);
  const reflected = new Map((await reflectAll(filled, observer)).map((m) => [m.file, m]));
  const modules = entries.flatMap((entry) => {
    const module = reflected.get(entry.file);
    return module ? [{ ...entry, ...module }] : [];
  });
  return { symbols: new SymbolTable(modules), libraries: [...written, ...generated] };
}

function libraryDocs(history: PackageHistory, base: string): PackageDocs {
  const { name, folder: root } = history;
  const href = `${base}api/${segmentOf(name.replace(/^@.*\//, ""))}/`;
  const note = currentNote(history, base);
  return { name, specifier: name, root, folder: join(root, "dist"), href, note };
}

/** Finds the modules of the types that a package takes from kindsmith's, such as `ObjectMeta`. */
function onlyIfStandalone({ api }: Edition): (module: ModuleEntry) => boolean {
  const groups = Object.values(api.types)
    .filter(({ borrowed }) => borrowed)
    .map(({ module }) => module.split("/")[0]);
  return ({ path }) => groups.includes(path.replace(/^types\//, "").split("/")[0]);
}
