import { carriedApi } from "../carried-api.js";
import type { Api, ModuleRef, OutputFile, PackagePlan, TargetByGroup } from "../kit/index.js";
import { allCrdsModule, groupCrdsModules } from "./crds-module.js";
import { example, whyNoExample } from "./example.js";
import { emptyRoot, indexModules } from "./index-modules.js";
import { Layout } from "./layout.js";
import { packaging } from "./packaging.js";
import { resourceModule } from "./resource-modules.js";
import { resourcesOf } from "./resources.js";
import { allTypeModules, groupTypeModules, isBorrowedGroup } from "./type-modules.js";

/** Resource classes and input and output types for Pulumi's official Kubernetes provider. */
export const target: TargetByGroup = {
  name: "pulumi",
  emit: (plan) => [...emitOwn(plan), ...emitShared(plan)],
  emitOwn,
  outline,
  emitShared,
  packaging,
  example,
  whyNoExample,
  whyNoNull: "Pulumi's provider drops this null, so the server gets no such field",
};

function emitOwn(plan: PackagePlan): OutputFile[] {
  const runtime = runtimeOf(plan);
  return plan.apis.flatMap((edition) => {
    const layout = new Layout(edition);
    const own = layout.groups.filter((group) => !isBorrowedGroup(layout, group));
    const resources = [...resourcesOf(layout.api)];
    return [
      ...groupCrdsModules(edition.crds ?? [], runtime),
      ...carriedApi(edition),
      ...own.flatMap((group) => groupTypeModules(layout, group, plan)),
      ...resources.flatMap(([module, each]) => resourceModule(layout, module, each, runtime)),
    ];
  });
}

/** The indexes and the README name only modules and kinds. */
function outline(api: Api): { api: Api } {
  const kinds = new Set(api.kinds.map(({ type }) => type));
  const types = Object.values(api.types)
    .filter(({ id, borrowed }) => borrowed || kinds.has(id))
    .map((type) => [type.id, type.borrowed ? type : { ...type, description: "", fields: [] }]);
  return { api: { ...api, types: Object.fromEntries(types) } };
}

function emitShared(plan: PackagePlan): OutputFile[] {
  const files = plan.apis.flatMap((edition) => {
    const layout = new Layout(edition);
    const borrowed = layout.groups.filter((group) => isBorrowedGroup(layout, group));
    return [
      ...(edition.crds ? allCrdsModule(edition.crds, runtimeOf(plan)) : []),
      ...borrowed.flatMap((group) => groupTypeModules(layout, group, plan)),
      ...allTypeModules(layout),
      ...indexModules(layout, new Set(resourcesOf(layout.api).keys())),
    ];
  });
  return [
    ...files,
    ...(plan.apis.every((edition) => edition.prefix) ? emptyRoot() : []),
    ...(plan.standalone ? carriedRuntime(plan) : []),
  ];
}

function runtimeOf(plan: PackagePlan): ModuleRef {
  if (plan.standalone) return { file: carriedRuntimePath(plan) };
  return { package: plan.base ? `${plan.base.name}/runtime` : "@kindsmith/runtime/pulumi" };
}

/** An underscore keeps it private, unless the packages of the groups need it. */
function carriedRuntimePath({ base }: PackagePlan): string {
  return base ? "dist/runtime" : "dist/_runtime";
}

/** The entry point is one file that imports nothing, and no declaration mentions it. */
function carriedRuntime(plan: PackagePlan): OutputFile[] {
  return plan.toolkit
    .filesOf("runtime")
    .filter(({ path }) => path === "pulumi.js")
    .map(({ content }) => ({ path: `${carriedRuntimePath(plan)}.js`, content }));
}
