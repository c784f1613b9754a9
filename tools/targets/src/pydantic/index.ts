/// <reference path="../raw-files.d.ts" />
import { defineTarget, GENERATED_NOTICE } from "../kit/index.js";
import { packageFiles, packaging } from "../python/packaging.js";
import base from "./base.py?raw";
import { example } from "./example.js";
import { layoutOf } from "./layout.js";
import { modelModule } from "./models.js";
import { modelsPackageName } from "./names.js";
import { surface } from "./surface.js";

/** A Python package of pydantic models. It always carries its borrowed types. */
export const target = defineTarget({
  name: "pydantic",
  holds: "limits",
  options: { "pydantic-package": { description: "The name to import." } },
  emit(plan) {
    const name = modelsPackageName(plan);
    const folder = `dist/${name}`;
    const layouts = plan.apis.map((edition) => layoutOf(folder, edition));
    const paths = layouts.flatMap((layout) => [...layout.paths.values()]);
    return [
      ...packageFiles(name, paths, "pydantic>=2.13,<3"),
      { path: `${folder}/__init__.py`, content: `# ${GENERATED_NOTICE}\n${base}` },
      ...layouts.flatMap((layout) =>
        [...layout.modules].flatMap(([id, types]) => modelModule(layout, id, types)),
      ),
    ];
  },
  packaging: (plan) =>
    packaging(plan, modelsPackageName(plan), {
      description: "A pydantic model for every type of a Kubernetes API",
      needs: "pydantic 2",
    }),
  surface,
  example,
});
