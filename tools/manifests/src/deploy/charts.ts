import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { NotBuilt } from "../coverage.js";
import { ifReadable } from "../files.js";
import { textAt } from "../objects.js";
import { MissingTool } from "../render/builder.js";
import { type Release, renderRelease, ValuesRefused } from "../render/chart.js";
import type { BuildContext } from "../render/context.js";
import type { Values } from "../render/value-places.js";
import { realPath, sortAt, type WorkTree } from "../repository/work-tree.js";
import type { Built, Recipe } from "./recipe.js";

/** Renders a release, and notes the chart if it is one of the repository's own. */
export async function buildRelease(release: Release, context: BuildContext): Promise<Built> {
  const { chart, isOwn, namespace } = release;
  const built = await renderRelease(release, context);
  const render =
    isOwn && typeof chart === "string"
      ? { chart: realPath(chart), output: built.read() }
      : undefined;
  return { ...built, namespace, render };
}

/** The values in a file of the tree. @param by the file that names it */
export function valuesIn(path: string, by: string, tree: WorkTree, home?: Release["home"]): Values {
  tree.confine(path, by);
  const file = tree.shown(path);
  const node = parseDocuments(readBytes(file), file)[0]?.node;
  return {
    value: node?.value,
    placeOf: (steps) => home ?? { file, line: 1, column: 1, ...node?.origin.locate?.(steps) },
  };
}

/**
 * The ways to render a chart by itself, by the file that stands for each: with its defaults, and with
 * each `ci/*-values.yaml`, which is where Helm's chart-testing tool looks for sample values.
 *
 * @param isReleased whether it has been rendered with the values of a release
 */
export function chartRecipes(
  description: string,
  isReleased: boolean,
  context: BuildContext,
): [string, Recipe][] {
  const { tree } = context;
  const chart = dirname(description);
  const settings = ifReadable(() => parseDocuments(readBytes(description), description))?.[0]?.node
    .value;
  if (textAt(settings, "type") === "library") return [];
  const ci = join(chart, "ci");
  const samples = (sortAt(ci) === "folder" ? readdirSync(ci).sort() : [])
    .filter((name) => /-values\.ya?ml$/.test(name))
    .map((name) => join(ci, name));
  const render = async (file: string) => {
    const values = file === description ? [] : [valuesIn(file, file, tree)];
    const home = { file: tree.shown(file), line: 1, column: 1 };
    return [
      await buildRelease({ chart, isOwn: true, home, values, flags: ["--include-crds"] }, context),
    ];
  };
  const withDefaults = () =>
    render(description).catch((error) => {
      // Many charts are not meant to be rendered without values.
      if (
        error instanceof InputError &&
        !(error instanceof MissingTool) &&
        (isReleased || samples.length > 0)
      )
        return [];
      throw error instanceof ValuesRefused ? new NotBuilt("values") : error;
    });
  return [
    [description, { files: [description], isChart: true, build: withDefaults }],
    ...samples.map((file): [string, Recipe] => [
      file,
      { files: [description], isChart: true, build: () => render(file) },
    ]),
  ];
}
