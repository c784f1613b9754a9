import type { DeclaredSurface, PackagePlan, SurfaceType } from "../kit/index.js";
import { type GoType, spellType } from "./go-types.js";
import { type GoStruct, layOut, ownApi } from "./layout.js";
import { packageFolder, unversionedModulePath } from "./names.js";

/**
 * Every package by its import path, less the `/v2` that a major release adds. Go tells types apart
 * by name, so a field's type is text and not a reference.
 */
export function surface(plan: PackagePlan): DeclaredSurface {
  const root = unversionedModulePath(plan);
  return Object.fromEntries(
    layOut(ownApi(plan)).map(({ module, structs }) => [
      `${root}/${packageFolder(module)}`,
      Object.fromEntries(structs.flatMap(exportsOf)),
    ]),
  );
}

function exportsOf({ name, kind, fields, enums }: GoStruct): [string, SurfaceType][] {
  const members = (required: boolean) =>
    Object.fromEntries(
      fields
        .filter((field) => !!field.required === required)
        .map((field) => [field.name, `${spell(field.type)} ${JSON.stringify(field.json ?? "")}`]),
    );
  const exports: [string, SurfaceType][] = [
    [name, { kind: "struct", required: members(true), optional: members(false) }],
  ];
  if (kind) exports.push(["GroupVersion", "variable"], ["AddToScheme", "function"]);
  for (const { name: type, base, constants } of enums) {
    exports.push([type, `type ${spell(base)}`]);
    for (const { name, value } of constants)
      exports.push([name, `${type} ${JSON.stringify(value)}`]);
  }
  return exports;
}

function spell(type: GoType): string {
  return spellType(type, ({ name, library, module }) =>
    [library ?? module, name].filter(Boolean).join("."),
  );
}
