import {
  type Api,
  type DeclaredSurface,
  type Edition,
  type PackagePlan,
  requiredOnInput,
  type Shape,
  type SurfaceType,
  typeOf,
} from "../kit/index.js";
import { annotationOf } from "./annotations.js";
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
  const dotted = (module: string) => (paths.get(module) as string).replaceAll("/", ".");
  const modules: DeclaredSurface = {};
  for (const { id: module, types, constants } of layout.modules) {
    const steps = dotted(module).split(".");
    // The folders above a module can be imported too.
    for (let end = 1; end < steps.length; end++) modules[steps.slice(0, end).join(".")] = {};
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

/** An annotation word by word, which is how baselines hold it. */
function annotation(api: Api, shape: Shape, dotted: (module: string) => string): SurfaceType {
  const parts = annotationOf(shape).flatMap((part): SurfaceType[] => {
    if (typeof part === "string") return part.match(/\w+|\S/g) ?? [];
    if ("typing" in part) return [part.typing];
    // The values of a Literal have no order.
    if ("values" in part)
      return part.values
        .flatMap((value) => [",", value])
        .slice(1)
        .sort();
    const { module, name } = typeOf(api, part.type);
    return [{ module: dotted(module), export: pythonName(name) }];
  });
  return { kind: "annotation", parts };
}
