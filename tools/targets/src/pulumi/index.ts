import {
  defineTarget,
  type Edition,
  type ModuleRef,
  type OutputFile,
  type PackagePlan,
} from "../kit/index.js";
import { crdsModule } from "./crds-module.js";
import { example } from "./example.js";
import { emptyRoot, indexModules } from "./index-modules.js";
import { Layout } from "./layout.js";
import { packaging } from "./packaging.js";
import { resourceModule } from "./resource-modules.js";
import { resourcesOf } from "./resources.js";
import { typeModules } from "./type-modules.js";

/** Where a standalone package carries the runtime. No group's name has an underscore. */
const CARRIED_RUNTIME = "dist/_runtime";

/** Resource classes and input and output types for Pulumi's official Kubernetes provider. */
export const target = defineTarget({
  name: "pulumi",
  emit: (plan) => [
    ...plan.apis.flatMap((edition) => editionFiles(plan, edition)),
    ...(plan.apis.every((edition) => edition.prefix) ? emptyRoot() : []),
    ...(plan.standalone ? carriedRuntime(plan) : []),
  ],
  packaging,
  example,
});

function editionFiles({ standalone }: PackagePlan, edition: Edition): OutputFile[] {
  const layout = new Layout(edition);
  const resources = resourcesOf(layout.api);
  const runtime: ModuleRef = standalone
    ? { file: CARRIED_RUNTIME }
    : { package: "@kindsmith/runtime/pulumi" };
  return [
    // The largest file comes first, while the others take no memory yet.
    ...(edition.crds ? crdsModule(edition.crds, runtime) : []),
    ...typeModules(layout, standalone),
    ...[...resources].flatMap(([module, each]) => resourceModule(layout, module, each, runtime)),
    ...indexModules(layout, new Set(resources.keys())),
  ];
}

/** The entry point is one file that imports nothing, and no declaration mentions it. */
function carriedRuntime({ toolkit }: PackagePlan): OutputFile[] {
  return toolkit
    .filesOf("runtime")
    .filter(({ path }) => path === "pulumi.js")
    .map(({ content }) => ({ path: `${CARRIED_RUNTIME}.js`, content }));
}
