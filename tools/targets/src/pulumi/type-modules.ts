import { docComment, ModuleFile, type OutputFile, type TypeDef } from "../kit/index.js";
import type { Direction, Group, Layout, Module } from "./layout.js";
import { MemberWriter } from "./members.js";

/** The published package that holds the built-in types. */
export const BUILT_IN_PACKAGE = "@kindsmith/pulumi-types";

/** Whether a module's types can be taken from the published package. */
export function isBorrowed(layout: Layout, module: Module): boolean {
  return layout.api.kubernetes !== undefined && module.types.every((type) => type.borrowed);
}

/** The `input` and `output` modules of an API: per group version, per group, and for all of it. */
export function typeModules(layout: Layout, standalone: boolean): OutputFile[] {
  const files: OutputFile[] = [];
  const write = (
    path: string,
    namespaces: [name: string, path: string][],
    fill?: (file: ModuleFile) => void,
  ) => {
    const declarations = new ModuleFile(path, "d.ts");
    // A compiler may keep an import that is not marked `type`, which must then find its names.
    const code = new ModuleFile(path, "js");
    for (const [name, file] of namespaces) {
      declarations.reexportAll({ file }, name);
      code.exportAlias("{}", name);
    }
    fill?.(declarations);
    files.push(declarations.render(), code.render());
    return path;
  };

  const ofModule = (module: Module, direction: Direction) =>
    write(layout.typesPath(module, direction), [], (file) => {
      if (standalone || !isBorrowed(layout, module)) {
        for (const type of module.types) declare(layout, file, type, direction);
      } else {
        const subpath = `v${layout.api.kubernetes}/types/${module.group.folder}/${module.version}`;
        file.reexportAll({ package: `${BUILT_IN_PACKAGE}/${subpath}/${direction}` });
      }
    });
  const ofGroup = (group: Group, direction: Direction) =>
    write(
      layout.path("types", group.folder, direction),
      group.modules.map((module) => [module.identifier, ofModule(module, direction)]),
    );
  const ofAll = (direction: Direction) =>
    write(
      layout.path("types", direction),
      layout.groups.map((group) => [group.identifier, ofGroup(group, direction)]),
    );
  write(layout.path("types"), [
    ["input", ofAll("input")],
    ["output", ofAll("output")],
  ]);
  return files;
}

function declare(layout: Layout, file: ModuleFile, type: TypeDef, direction: Direction): void {
  const original = layout.originals.get(type.id);
  const { description, deprecated } = type;
  for (const patch of [false, true]) {
    const name = layout.typeName(type.id, patch);
    const writer = new MemberWriter(layout, file, direction, patch);
    const sameAsPlain =
      patch && (direction === "output" || !layout.withRequiredFields.has(type.id));
    if (sameAsPlain) {
      file.add(
        `${docComment({ deprecated })}export type ${name} = ${layout.typeName(type.id, false)};`,
      );
    } else if (original) {
      file.add(`export type ${name} = ${layout.typeName(original, patch)};`);
    } else {
      file.add(writer.interfaceOf(name, { description, deprecated }, type));
    }
  }
}
