import { carriedApi } from "../carried-api.js";
import {
  type Api,
  type Edition,
  esmDeclarations,
  kindsByType,
  type OutputFile,
  type PackagePlan,
  type TargetByGroup,
  type TypeDef,
} from "../kit/index.js";
import { classModules } from "./classes.js";
import { allCrdsModule, groupCrdsModules } from "./crds-module.js";
import { declarationModule } from "./declarations.js";
import { editionIndex } from "./edition-index.js";
import { addCodec, addValidate, enginesFor, HELPERS, mostDemanding } from "./entry-points.js";
import { example } from "./example.js";
import { inAllFormats } from "./formats.js";
import { classNamesOf, Layout, library, VENDOR } from "./layout.js";
import { packaging } from "./packaging.js";

export const target: TargetByGroup = {
  name: "models",
  emit: (plan) => [...emitOwn(plan), ...emitShared(plan)],
  emitOwn,
  outline,
  emitShared,
  packaging,
  example,
};

function emitOwn(plan: PackagePlan): OutputFile[] {
  return plan.apis.flatMap((edition) => {
    const layout = new Layout(edition, plan);
    const own = [...layout.modules].filter(([, types]) => types.some((type) => !type.borrowed));
    return [
      ...own.flatMap(([module]) => typeModule(layout, module)),
      ...(edition.prefix ? editionIndex(edition, plan) : groupCrdsModules(edition.crds ?? [])),
      ...carriedApi(edition),
    ];
  });
}

/** The index needs every class's name, the README the kinds, and `validate` a type that shows which engines to load. */
function outline(api: Api): Pick<Edition, "api" | "classNames"> {
  const all = Object.values(api.types);
  const demanding = mostDemanding(all);
  const kinds = kindsByType(api);
  const outlined = (type: TypeDef): TypeDef => {
    if (type.borrowed) return type;
    const { id, module, name, className, checks } = type;
    if (type !== demanding) return { id, module, name, className, fields: [] };
    const fields = type.fields.map(({ name, shape }) => ({ name, shape }));
    return { id, module, name, className, checks, fields };
  };
  const types = all
    .filter((type) => type.borrowed || type === demanding || kinds.has(type.id))
    .map((type) => [type.id, outlined(type)]);
  return { api: { ...api, types: Object.fromEntries(types) }, classNames: classNamesOf(all) };
}

function emitShared(plan: PackagePlan): OutputFile[] {
  const root = plan.apis.find(({ prefix }) => !prefix);
  const engines = enginesFor(plan);
  const passOn = (name: string, entry = name) =>
    inAllFormats(`dist/${name}`, (file) => file.reexportAll(library(plan, "runtime", entry)));
  const codec = (path: string) => inAllFormats(path, (file) => addCodec(file, plan));
  return [
    ...(root ? editionIndex(root, plan, (file) => addCodec(file, plan)) : codec("dist/index")),
    // The root of such a package loads every class.
    ...(root ? codec("dist/codec") : []),
    ...inAllFormats("dist/validate", (file) => addValidate(file, plan, engines)),
    ...HELPERS.flatMap((name) => passOn(name)),
    ...(root?.crds ? allCrdsModule(root.crds) : []),
    ...(plan.standalone && root ? borrowedModules(root, plan) : []),
    ...(plan.standalone && plan.base ? passOn("runtime", "v1") : []),
    ...(plan.standalone ? vendored(plan) : []),
  ];
}

function borrowedModules({ prefix, api }: Edition, plan: PackagePlan): OutputFile[] {
  const all = Object.values(api.types);
  const written = new Set(all.filter((type) => !type.borrowed).map((type) => type.module));
  const types = all.filter((type) => !written.has(type.module)).map((type) => [type.id, type]);
  const layout = new Layout({ prefix, api: { ...api, types: Object.fromEntries(types) } }, plan);
  return [...layout.modules.keys()].flatMap((module) => typeModule(layout, module));
}

function typeModule(layout: Layout, module: string): OutputFile[] {
  return [
    declarationModule(layout, module),
    esmDeclarations(layout.pathOf(module)),
    ...classModules(layout, module, "js"),
    ...classModules(layout, module, "mjs"),
  ];
}

function vendored({ toolkit }: PackagePlan): OutputFile[] {
  return (["runtime", "validate"] as const).flatMap((name) =>
    toolkit.filesOf(name).map((file) => ({ ...file, path: `${VENDOR}/${name}/${file.path}` })),
  );
}
