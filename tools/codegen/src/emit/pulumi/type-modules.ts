import type { TypeDef } from "../../ir/model.js";
import { ModuleFile } from "../../print/module-file.js";
import type { OutputFile } from "../../print/text.js";
import { docComment } from "../../print/typescript.js";
import type { Direction, Layout, Module } from "./layout.js";
import { MemberWriter } from "./members.js";

/** The published package that holds the built-in types. */
export const BUILT_IN_PACKAGE = "@kindsmith/pulumi-types";

/** Whether a module's types can be taken from the published package. */
export function isBorrowed(layout: Layout, module: Module): boolean {
  return layout.api.kubernetes !== undefined && module.types.every((type) => type.borrowed);
}

/** The `input` and `output` modules of an API: per group version, per group, and for all of it. */
export function typeModules(layout: Layout, standalone: boolean): OutputFile[] {
  const files: ModuleFile[] = [];
  const start = (path: string) => {
    const file = new ModuleFile(path, "d.ts");
    files.push(file);
    return file;
  };
  const index = start(layout.path("types"));
  for (const direction of ["input", "output"] as const) {
    const all = start(layout.path("types", direction));
    index.reexportAll({ file: all.path }, direction);
    for (const group of layout.groups) {
      const versions = start(layout.path("types", group.folder, direction));
      all.reexportAll({ file: versions.path }, group.identifier);
      for (const module of group.modules) {
        const file = start(layout.typesPath(module, direction));
        versions.reexportAll({ file: file.path }, module.identifier);
        if (standalone || !isBorrowed(layout, module)) {
          for (const type of module.types) declare(layout, file, type, direction);
        } else {
          const subpath = `v${layout.api.kubernetes}/types/${group.folder}/${module.version}`;
          file.reexportAll({ package: `${BUILT_IN_PACKAGE}/${subpath}/${direction}` });
        }
      }
    }
  }
  // A compiler may keep an import that is not marked `type`, and then it must find a module.
  return files.flatMap((file) => [file.render(), new ModuleFile(file.path, "js").render()]);
}

function declare(layout: Layout, file: ModuleFile, type: TypeDef, direction: Direction): void {
  const original = layout.originals.get(type.id);
  const { description, deprecated } = type;
  for (const patch of [false, true]) {
    const name = layout.typeName(type.id, patch);
    const writer = new MemberWriter(layout, file, direction, patch);
    const sameAsPlain = patch && (direction === "output" || !layout.demanding.has(type.id));
    if (sameAsPlain) {
      file.add(`${docComment({ deprecated })}export type ${name} = ${type.name};`);
    } else if (original) {
      file.add(`export type ${name} = ${layout.typeName(original, patch)};`);
    } else {
      file.add(writer.interfaceOf(name, { description, deprecated }, type));
    }
  }
}
