import {
  defineTarget,
  esmDeclarations,
  ModuleFile,
  type OutputFile,
  type PackagePlan,
} from "../kit/index.js";
import { classModules } from "./classes.js";
import { crdsModule } from "./crds-module.js";
import { declarationModule } from "./declarations.js";
import { editionIndex } from "./edition-index.js";
import { addCodec, addValidate, enginesFor, HELPERS } from "./entry-points.js";
import { example } from "./example.js";
import { Layout, library, VENDOR } from "./layout.js";
import { packaging } from "./packaging.js";

export const target = defineTarget({ name: "models", emit, packaging, example });

function emit(plan: PackagePlan): OutputFile[] {
  const layouts = plan.apis.map((edition) => new Layout(edition, plan.standalone));
  const root = layouts.find((layout) => !layout.edition.prefix);
  const addRootIndex = root && editionIndex(root);
  const engines = enginesFor(plan);
  return [
    ...layouts.flatMap(typeModules),
    ...layouts.flatMap((layout) =>
      layout === root ? [] : inAllFormats(layout.pathOf(""), editionIndex(layout)),
    ),
    ...inAllFormats("dist/index", (file) => {
      addCodec(file, plan);
      addRootIndex?.(file);
    }),
    ...inAllFormats("dist/validate", (file) => addValidate(file, plan, engines)),
    ...HELPERS.flatMap((name) =>
      inAllFormats(`dist/${name}`, (file) =>
        file.reexportAll(library(plan.standalone, "runtime", name)),
      ),
    ),
    ...(root?.edition.crds ? crdsModule(root.edition.crds) : []),
    ...(plan.standalone ? vendored(plan) : []),
  ];
}

function typeModules(layout: Layout): OutputFile[] {
  return [...layout.modules.keys()].flatMap((module) => [
    declarationModule(layout, module),
    esmDeclarations(layout.pathOf(module)),
    ...classModules(layout, module, "js"),
    ...classModules(layout, module, "mjs"),
  ]);
}

function inAllFormats(path: string, fill: (file: ModuleFile) => void): OutputFile[] {
  const files = (["d.ts", "js", "mjs"] as const).map((format) => {
    const file = new ModuleFile(path, format);
    fill(file);
    return file.render();
  });
  return [...files, esmDeclarations(path)];
}

function vendored({ toolkit }: PackagePlan): OutputFile[] {
  return (["runtime", "validate"] as const).flatMap((name) =>
    toolkit.filesOf(name).map((file) => ({ ...file, path: `${VENDOR}/${name}/${file.path}` })),
  );
}
