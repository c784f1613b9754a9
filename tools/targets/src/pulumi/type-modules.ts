import {
  docComment,
  ModuleFile,
  type OutputFile,
  type PackagePlan,
  type TypeDef,
} from "../kit/index.js";
import type { Direction, Group, Layout, Module } from "./layout.js";
import { MemberWriter } from "./members.js";

/** The published package that holds the built-in types. */
export const BUILT_IN_PACKAGE = "@kindsmith/pulumi-types";

/** Whether a module's types can be taken from the published package. */
export function isBorrowed(layout: Layout, module: Module): boolean {
  return layout.api.kubernetes !== undefined && module.types.every((type) => type.borrowed);
}

/** Whether all of a group's types are borrowed, as those of `meta` are beside CRDs. */
export function isBorrowedGroup(layout: Layout, group: Group): boolean {
  return group.modules.every((module) => isBorrowed(layout, module));
}

const DIRECTIONS = ["input", "output"] as const;

/** The `input` and `output` modules of a group, and of each of its versions. */
export function groupTypeModules(layout: Layout, group: Group, plan: PackagePlan): OutputFile[] {
  const ofModule = (module: Module, direction: Direction) =>
    typeModule(layout.typesPath(module, direction), [], (file) => {
      if (plan.standalone || !isBorrowed(layout, module)) {
        for (const type of module.types) declare(layout, file, type, direction);
      } else {
        const home = plan.base?.name ?? `${BUILT_IN_PACKAGE}/v${layout.api.kubernetes}`;
        file.reexportAll({
          package: `${home}/types/${group.folder}/${module.version}/${direction}`,
        });
      }
    });
  return DIRECTIONS.flatMap((direction) => [
    ...group.modules.flatMap((module) => ofModule(module, direction)),
    ...typeModule(
      layout.path("types", group.folder, direction),
      group.modules.map((module) => [module.identifier, layout.typesPath(module, direction)]),
    ),
  ]);
}

/** The modules that hold the types of all groups. */
export function allTypeModules(layout: Layout): OutputFile[] {
  return [
    ...DIRECTIONS.flatMap((direction) =>
      typeModule(
        layout.path("types", direction),
        layout.groups.map((group) => [
          group.identifier,
          layout.path("types", group.folder, direction),
        ]),
      ),
    ),
    ...typeModule(
      layout.path("types"),
      DIRECTIONS.map((direction) => [direction, layout.path("types", direction)]),
    ),
  ];
}

function typeModule(
  path: string,
  namespaces: [name: string, path: string][],
  fill?: (file: ModuleFile) => void,
): OutputFile[] {
  const declarations = new ModuleFile(path, "d.ts");
  // A compiler may keep an import that is not marked `type`, which must then find its names.
  const code = new ModuleFile(path, "js");
  for (const [name, file] of namespaces) {
    declarations.reexportAll({ file }, name);
    code.exportAlias("{}", name);
  }
  fill?.(declarations);
  return [declarations.render(), code.render()];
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
