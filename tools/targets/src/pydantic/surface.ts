import {
  type DeclaredSurface,
  type PackagePlan,
  type SurfaceType,
  type TypeDef,
  typeOf,
} from "../kit/index.js";
import { pythonName, pythonString } from "../python/python-file.js";
import { annotationWords, dottedName, foldersAbove } from "../python/surface.js";
import { attributeAnnotation, type Part } from "./annotations.js";
import { type Attribute, type Layout, layoutOf } from "./layout.js";
import { modelsPackageName } from "./names.js";

/** Every module by its dotted name, with its models' attributes. The API's diff judges limits. */
export function surface(plan: PackagePlan): DeclaredSurface {
  const name = modelsPackageName(plan);
  const modules: DeclaredSurface = {};
  for (const edition of plan.apis) {
    const layout = layoutOf(name, edition);
    for (const [id, types] of layout.modules) {
      const module = dottedName(layout.paths, id);
      for (const folder of foldersAbove(module)) modules[folder] = {};
      modules[module] = Object.fromEntries(
        types.map((type) => [pythonName(type.name), model(layout, type)]),
      );
    }
  }
  return { ...modules, [name]: { Kind: "class", Model: "class", OpenModel: "class" } };
}

function model(layout: Layout, type: TypeDef): SurfaceType {
  const attributes = layout.attributesOf(type);
  const members = (required: boolean) =>
    Object.fromEntries(
      attributes
        .filter(({ presence }) => (presence === "required") === required)
        .map((attribute) => [attribute.name, annotation(layout, attribute)]),
    );
  // Not an `object`, which may stand for any other of the same structure.
  return { kind: "model", required: members(true), optional: members(false) };
}

function annotation({ api, paths }: Layout, attribute: Attribute): SurfaceType {
  // A class is known by its name alone.
  const className = (id: string) => {
    const { module, name } = typeOf(api, id);
    return `${dottedName(paths, module)}.${pythonName(name)}`;
  };
  const words = (part: Part): SurfaceType[] => {
    if (typeof part === "object" && "checked" in part) return part.checked.flatMap(words);
    // The width is part of the surface, as a newer minor narrows it with no change to the CRD.
    if (typeof part === "object" && "integer" in part) return [part.integer];
    return annotationWords(part, className);
  };
  // With the wire name, it shows when a new field takes another's Python name.
  const wire = pythonString(attribute.field.name);
  return { kind: "annotation", parts: [wire, ...attributeAnnotation(attribute).flatMap(words)] };
}
