import {
  type Api,
  type DeclaredSurface,
  type Edition,
  type PackagePlan,
  requiredOnInput,
  type Shape,
  type SurfaceType,
  type TypeId,
  typeOf,
} from "../kit/index.js";
import { type AnnotationPart, annotationOf } from "./annotations.js";
import { KIND_CLASSES, kindConstructor } from "./kinds.js";
import { layoutOf } from "./layout.js";
import { packageName } from "./names.js";
import { pythonName, pythonString } from "./python-file.js";

/** Every module by its dotted name, with the keys of its `TypedDict`s and its constants' values. */
export function surface(plan: PackagePlan): DeclaredSurface {
  const name = packageName(plan);
  const root = Object.fromEntries(KIND_CLASSES.map((each) => [each, "class"]));
  const editions = plan.apis.map((edition) => modulesOf(name, edition));
  return Object.assign({}, ...editions, { [name]: root });
}

function modulesOf(name: string, edition: Edition): DeclaredSurface {
  const layout = layoutOf(name, edition);
  const { api, paths } = layout;
  const dotted = (module: string) => dottedName(paths, module);
  const modules: DeclaredSurface = {};
  for (const { id: module, types, constants } of layout.modules) {
    for (const folder of foldersAbove(dotted(module))) modules[folder] = {};
    const exported = types.filter((type) => !type.name.startsWith("_"));
    const exports = exported.map(({ name, fields }) => {
      const keys = (required: boolean) =>
        Object.fromEntries(
          fields
            .filter((field) => requiredOnInput(field) === required)
            .map(({ name, shape }) => [
              pythonString(name).slice(1, -1),
              annotation(api, shape, dotted),
            ]),
        );
      return [pythonName(name), { kind: "object", required: keys(true), optional: keys(false) }];
    });
    const values = constants.map(({ name, kind }) => [name, `kind(${kindConstructor(kind).args})`]);
    modules[dotted(module)] = Object.fromEntries([...exports, ...values]);
  }
  return modules;
}

function annotation(api: Api, shape: Shape, dotted: (module: string) => string): SurfaceType {
  const reference = (id: TypeId) => {
    const { module, name } = typeOf(api, id);
    return { module: dotted(module), export: pythonName(name) };
  };
  const parts = annotationOf(shape).flatMap((part) => annotationWords(part, reference));
  return { kind: "annotation", parts };
}

/** A part of an annotation word by word, which is how baselines hold it. */
export function annotationWords(
  part: AnnotationPart,
  spellType: (id: TypeId) => SurfaceType,
): SurfaceType[] {
  if (typeof part === "string") return part.match(/\w+|\S/g) ?? [];
  if ("typing" in part) return [part.typing];
  if ("type" in part) return [spellType(part.type)];
  // The values of a Literal have no order.
  return part.values
    .flatMap((value) => [",", value])
    .slice(1)
    .sort();
}

/** The name by which one of the API's modules is imported. */
export function dottedName(paths: Map<string, string>, module: string): string {
  return (paths.get(module) as string).replaceAll("/", ".");
}

/** The folders above a module, which can be imported too. */
export function foldersAbove(dotted: string): string[] {
  return [...dotted.matchAll(/\./g)].map(({ index }) => dotted.slice(0, index));
}
