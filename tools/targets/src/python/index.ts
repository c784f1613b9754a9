import { defineTarget } from "../kit/index.js";
import { example } from "./example.js";
import { rootModule } from "./kinds.js";
import { layoutOf } from "./layout.js";
import { packageName } from "./names.js";
import { packageFiles, packaging } from "./packaging.js";
import { surface } from "./surface.js";
import { typedDictModule } from "./typed-dicts.js";

/** A Python package. It always carries its borrowed types, and so depends on nothing. */
export const target = defineTarget({
  name: "python",
  holds: "types",
  options: { "python-package": { description: "The name to import." } },
  emit(plan) {
    const name = packageName(plan);
    const folder = `dist/${name}`;
    const modules = plan.apis.flatMap((edition) => {
      const layout = layoutOf(folder, edition);
      return layout.modules.map((module) => typedDictModule(layout, module));
    });
    const paths = modules.map(({ path }) => path);
    return [...packageFiles(name, paths), rootModule(folder), ...modules];
  },
  packaging: (plan) =>
    packaging(plan, packageName(plan), {
      description: "A TypedDict for every type of a Kubernetes API",
      needs: "nothing else",
    }),
  surface,
  example,
});
