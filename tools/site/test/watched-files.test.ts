import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { localPathsOf } from "../src/build/next-version";

test("a preview watches a kustomization's bases and a chart's values, wherever they are", () => {
  const root = realpathSync(
    scratch({
      "config/default/kustomization.yaml": "resources: [../crd]\n",
      "config/crd/kustomization.yaml": "resources: [bases/a.yaml, ../default]\n",
      "config/crd/bases/a.yaml": "",
      "chart/Chart.yaml": "",
      "values.yaml": "",
    }),
  );
  const sources = [
    { kustomize: join(root, "config/default") },
    { helm: join(root, "chart"), valuesFiles: [join(root, "values.yaml")] },
  ];
  expect(localPathsOf({ sources }, root).map((path) => relative(root, path))).toEqual([
    "config/default",
    "config/default/kustomization.yaml",
    "config/crd/kustomization.yaml",
    "config/crd/bases/a.yaml",
    "chart",
    "values.yaml",
  ]);
});
