import { join } from "node:path";
import {
  declarationsIn,
  exportedModules,
  generatedModules,
  type ModuleEntry,
} from "../content/reference/modules";
import { SymbolTable } from "../content/reference/symbol-table";
import type { PackageDocs, Series } from "../content/site";
import { KUBERNETES } from "../shared/addresses";
import { workspacePackage } from "./series";
import { type NamedJob, reflectAll } from "./typedoc-pool";

/** Has TypeDoc read every edition's packages, and the libraries that they share. */
export async function loadReference(
  all: Series[],
  base: string,
  cache: string,
  report: (text: string) => void,
): Promise<{ symbols: SymbolTable; libraries: PackageDocs[] }> {
  const library = (name: string) => workspacePackage(`@kindsmith/${name}`, `${base}api/${name}/`);
  const written = ["runtime", "validate", "codegen"].map(library);
  const generated = ["models", "pulumi-types"].map(library);
  const entries: ModuleEntry[] = [];
  const jobOf = (title: string, modules: ModuleEntry[]): NamedJob => {
    entries.push(...modules);
    return { title, files: modules.map(({ file }) => file) };
  };

  const jobs = all.flatMap(({ name, editions }) =>
    editions.map(({ title, href, models, pulumi }): NamedJob => {
      const job = jobOf(title, [...generatedModules(models), ...generatedModules(pulumi)]);
      if (name === KUBERNETES) return job;
      return { ...job, scope: { prefix: href, packages: [models.name, pulumi.name] } };
    }),
  );
  const outsideMinors = ({ path }: ModuleEntry) => !/^v1\.\d+(\/|$)/.test(path);
  jobs.push({
    ...jobOf("the libraries", [
      ...written.flatMap(exportedModules),
      ...generated.flatMap((owner) => generatedModules(owner).filter(outsideMinors)),
    ]),
    sources: written.flatMap(({ folder }) =>
      declarationsIn(folder).map((name) => join(folder, name)),
    ),
  });

  const reflected = new Map((await reflectAll(jobs, cache, report)).map((m) => [m.file, m]));
  const modules = entries.flatMap((entry) => {
    const module = reflected.get(entry.file);
    return module ? [{ ...entry, ...module }] : [];
  });
  return { symbols: new SymbolTable(modules), libraries: [...written, ...generated] };
}
