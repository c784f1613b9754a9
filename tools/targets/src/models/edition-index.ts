import {
  docComment,
  type Edition,
  groupOf,
  type ModuleFile,
  type ModuleRef,
  modulePath,
  NameScope,
  type OutputFile,
  type PackagePlan,
  pascalCase,
} from "../kit/index.js";
import { inAllFormats } from "./formats.js";
import { exportedTypes, initNamesOf, library } from "./layout.js";

/** A module's exports in the index: all as they are, or else each with the name that it has there. */
interface Reexport {
  module: string;
  /** Each class is followed by the type that its constructor takes. */
  names?: [name: string, alias: string][];
}

/**
 * The module that holds all of an edition. A module of which it renames some exports goes through a
 * private one, so that the index stays short, and a change to one group touches only that group's files.
 *
 * @param fill adds what else is in the module
 */
export function editionIndex(
  edition: Edition,
  plan: PackagePlan,
  fill?: (file: ModuleFile) => void,
): OutputFile[] {
  const reexports = reexportsOf(edition, plan);
  const homeOf = (module: string) => ({ file: modulePath(edition, module) });
  const renaming = (module: string) =>
    ["dist/_index", edition.prefix, module].filter(Boolean).join("/");
  const index = inAllFormats(edition.prefix ? modulePath(edition, "") : "dist/index", (file) => {
    fill?.(file);
    for (const { module, names } of reexports) {
      file.reexportAll(names ? { file: renaming(module) } : homeOf(module));
    }
    const modules = reexports.map(({ module }) => homeOf(module));
    addSerializer(file, modules, library(plan, "runtime", "v1"));
  });
  const renamings = reexports.flatMap(({ module, names }) => {
    if (!names) return [];
    return inAllFormats(renaming(module), (file) => {
      const wanted = file.format === "d.ts" ? names : names.filter((_, at) => at % 2 === 0);
      file.reexport(homeOf(module), wanted);
    });
  });
  return [...index, ...renamings];
}

function reexportsOf(edition: Edition, plan: PackagePlan): Reexport[] {
  const modules = [...exportedTypes(edition, plan)].map(([module, types]) => {
    const classNames = edition.classNames?.get(module) ?? types.map((type) => type.className);
    const exported: string[] = [];
    for (const [at, initName] of initNamesOf(classNames).entries())
      exported.push(classNames[at] as string, initName);
    return { module, exported };
  });
  const taken = new NameScope();
  const clashing = new Set<string>();
  for (const { exported } of modules) {
    for (const name of exported) {
      if (taken.has(name)) clashing.add(name);
      else taken.claim(name);
    }
  }

  return modules.map(({ module, exported }) => {
    if (!exported.some((name) => clashing.has(name))) return { module };
    // Here, though not in its own module, a name that two groups have takes its group in front.
    const group = pascalCase(groupOf(module)).replace(/^\d/, "_$&");
    const aliasOf = (name: string) => (clashing.has(name) ? taken.claim(group + name) : name);
    return { module, names: exported.map((name) => [name, aliasOf(name)]) };
  });
}

/** Adds a serializer that knows every class. */
function addSerializer(file: ModuleFile, modules: ModuleRef[], runtime: ModuleRef): void {
  if (file.format === "d.ts") {
    const serializer = file.symbol(runtime, "Serializer");
    const declare = (name: string, type: string, description: string) =>
      file.add(`${docComment({ description })}export declare const ${name}: ${type};`);
    declare("ObjectSerializer", serializer, "Converts any of these types, by name or by kind.");
    declare(
      "decodeObject",
      `${serializer}["decode"]`,
      "Decodes an object or a list by its `apiVersion` and `kind`. One of an unknown kind stays plain JSON.",
    );
    return;
  }
  const namespaces = modules.map((module) => file.namespace(module));
  const create = file.symbol(runtime, "createSerializer");
  file.exportConst("ObjectSerializer", `/*#__PURE__*/ ${create}(${namespaces.join(", ")})`);
  file.exportConst("decodeObject", "(json, options) => ObjectSerializer.decode(json, options)");
}
