import type { DeclaredSurface, PackagePlan, SurfaceType } from "../kit/index.js";
import { type ApplyConfiguration, applyConfigurations, applyModule } from "./apply.js";
import { type GoType, spellType } from "./go-types.js";
import { type GoStruct, layOut, ownApi } from "./layout.js";
import { packageFolder, unversionedModulePath } from "./names.js";
import { listOf } from "./scheme.js";
import type { StructField } from "./struct-fields.js";

/**
 * Every package by its import path, less the `/v2` that a major release adds. Go tells types apart
 * by name, so a field's type is text and not a reference.
 */
export function surface(plan: PackagePlan): DeclaredSurface {
  const root = unversionedModulePath(plan);
  const packages = layOut(ownApi(plan));
  const path = (module: string) => `${root}/${packageFolder(module)}`;
  return Object.fromEntries([
    ...packages.map(({ module, structs }) => [
      path(module),
      Object.fromEntries(structs.flatMap((struct) => exportsOf(struct, structs))),
    ]),
    ...[...applyConfigurations(packages)].map(([module, configurations]) => [
      path(applyModule(module)),
      Object.fromEntries(configurations.flatMap(applyExportsOf)),
    ]),
  ]);
}

function structOf(fields: StructField[], provided: Record<string, string>): SurfaceType {
  const members = (required: boolean) =>
    Object.fromEntries(
      fields
        .filter((field) => !!field.required === required)
        .map((field) => [field.name, `${spell(field.type)} ${JSON.stringify(field.json ?? "")}`]),
    );
  // A plain "struct" in a baseline may have been an alias of another, or comparable.
  return { kind: "distinct struct", required: members(true), optional: members(false), provided };
}

function exportsOf(struct: GoStruct, structs: GoStruct[]): [string, SurfaceType][] {
  const { name, kind, fields, enums } = struct;
  const list = listOf(struct, structs);
  const methods = list && {
    NewList: list.name,
    APIResource: `${kind?.resource?.plural} ${kind?.resource?.scope}`,
  };
  const exports: [string, SurfaceType][] = [[name, structOf(fields, methods ?? {})]];
  if (kind) exports.push(["GroupVersion", "variable"], ["AddToScheme", "function"]);
  for (const { name: type, base, constants } of enums) {
    exports.push([type, `type ${spell(base)}`]);
    for (const { name, value } of constants)
      exports.push([name, `${type} ${JSON.stringify(value)}`]);
  }
  return exports;
}

/** The fields' types follow from those of the struct, which say so already when one changes. */
function applyExportsOf({ struct, name, setters, parameters }: ApplyConfiguration) {
  const provided = Object.fromEntries(setters.map((setter) => [setter.name, setter.field]));
  return [
    [name, { kind: "apply configuration", provided }],
    [struct.name, `func(${parameters}) ${name}`],
  ];
}

function spell(type: GoType): string {
  return spellType(type, ({ name, library, module }) =>
    [library ?? module, name].filter(Boolean).join("."),
  );
}
