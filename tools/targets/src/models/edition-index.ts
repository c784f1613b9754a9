import { docComment, groupOf, type ModuleFile, NameScope, pascalCase } from "../kit/index.js";
import type { Layout } from "./layout.js";

/** A module's exports in the index: all as they are, or else each under the name that it has there. */
type Reexport = { module: string; names?: { name: string; alias: string; isType: boolean }[] };

/** Gives what fills the module that holds all of an edition, in any format. */
export function editionIndex(layout: Layout): (file: ModuleFile) => void {
  const reexports = reexportsOf(layout);
  return (file) => {
    for (const { module, names } of reexports) {
      const from = { file: layout.pathOf(module) };
      const wanted = names?.filter(({ isType }) => file.format === "d.ts" || !isType);
      if (wanted)
        file.reexport(
          from,
          wanted.map(({ name, alias }) => [name, alias]),
        );
      else file.reexportAll(from);
    }
    addSerializer(file, layout);
  };
}

function reexportsOf(layout: Layout): Reexport[] {
  const [all, clashing] = [new Set<string>(), new Set<string>()];
  const count = (name: string) => (all.has(name) ? clashing : all).add(name);
  for (const types of layout.modules.values()) {
    for (const type of types) {
      count(type.className);
      count(layout.initName(type));
    }
  }
  if (clashing.size === 0) return [...layout.modules.keys()].map((module) => ({ module }));

  const taken = new NameScope(all);
  return [...layout.modules].map(([module, types]) => {
    const exported = types.flatMap((type) => [
      { name: type.className, isType: false },
      { name: layout.initName(type), isType: true },
    ]);
    if (!exported.some(({ name }) => clashing.has(name))) return { module };
    // Here, though not in its own module, a name that two groups have takes its group in front.
    const group = pascalCase(groupOf(module)).replace(/^\d/, "_$&");
    const names = exported.map(({ name, isType }) => {
      return { name, alias: clashing.has(name) ? taken.claim(group + name) : name, isType };
    });
    return { module, names };
  });
}

/** Adds a serializer that knows every class. */
function addSerializer(file: ModuleFile, layout: Layout): void {
  if (file.format === "d.ts") {
    const serializer = file.symbol(layout.runtime, "Serializer");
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
  const modules = [...layout.modules.keys()].map((m) => file.namespace({ file: layout.pathOf(m) }));
  const create = file.symbol(layout.runtime, "createSerializer");
  file.exportConst("ObjectSerializer", `/*#__PURE__*/ ${create}(${modules.join(", ")})`);
  file.exportConst("decodeObject", "(json, options) => ObjectSerializer.decode(json, options)");
}
