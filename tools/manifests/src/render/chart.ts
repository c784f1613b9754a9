import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { FilePosition, ManifestFile } from "../files.js";
import { sortAt } from "../repository/work-tree.js";
import { BuildFailure, type Files } from "./builder.js";
import { limitCapabilities } from "./capabilities.js";
import { chartFiles, textOf } from "./chart-files.js";
import type { BuildContext } from "./context.js";
import type { RemoteChart } from "./fetcher.js";
import { helmSourceMaps } from "./helm-places.js";
import { pointingToValues, type Values } from "./value-places.js";

/** One way to install a chart. */
export interface Release {
  /** A folder or an archive in the context's tree, or an address. */
  chart: string | RemoteChart;
  /** Whether the user can open the chart's templates. */
  isOwn: boolean;
  /** Where the user asks for it. */
  home: FilePosition;
  name?: string;
  namespace?: string;
  /** Later ones override earlier ones. A text is the path of a file in the chart. */
  values: (Values | string)[];
  /** More options for `helm template`. */
  flags?: string[];
}

/** Helm refused, and says that the fault is in the values and not in a template. */
export class ValuesRefused extends InputError {}

export async function renderRelease(
  release: Release,
  context: BuildContext,
): Promise<ManifestFile> {
  const { chart, home, namespace = "default" } = release;
  const capabilities = await context.capabilities();
  const own = await chartFiles(chart, context);
  const written = release.values.filter((each) => typeof each !== "string");
  const texts = written.map(({ value }) => stringifyJson(value ?? {}));
  const versions = limitCapabilities(own, texts, capabilities);
  const files: Files = new Map([...own].map(([path, content]) => [`chart/${path}`, content]));
  const valuesFiles = release.values.map((each, index) => {
    const text = typeof each === "string" ? own.get(each) : texts[written.indexOf(each)];
    if (text === undefined) throw new InputError(`the chart has no file ${each}`, home);
    files.set(`values-${index}.yaml`, text);
    return `--values=values-${index}.yaml`;
  });
  const args = [
    ...["template", `--namespace=${namespace}`, `--kube-version=${capabilities.version}`],
    ...versions.map((version) => `--api-versions=${version}`),
    ...valuesFiles,
    ...(release.flags ?? []),
    ...["--", release.name || "release-name", "./chart"],
  ];

  // Helm starts a template's path with the chart's name. A packed subchart's are not on the disk.
  const inChart = (source: string) => source.replace(/^[^/]*\//, "");
  const fileOf = (source: string) => {
    if (typeof chart !== "string" || !release.isOwn) return undefined;
    const path = join(chart, inChart(source));
    return sortAt(path) === "file" ? context.tree.shown(path) : undefined;
  };
  const templateAt = (source: string) => ({
    file: fileOf(source) ?? home,
    text: textOf(own.get(inChart(source))),
  });
  try {
    const bytes = await context.builder.run(["helm"], args, files, home.file);
    const sourceMapOf = pointingToValues(helmSourceMaps(bytes, templateAt), written, home);
    return { file: home.file, madeBy: "helm", read: () => bytes, sourceMapOf };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const message = error.message.replace(/\s*Use --debug flag.*/, "");
    const isAboutValues =
      /execution error at|values don't meet the spec|chart requires kubeVersion/.test(message);
    const [, source, line = 1] = /([^\s("]+\/templates\/[^\s:)]+)(?::(\d+))?/.exec(message) ?? [];
    const file = source && fileOf(source);
    if (isAboutValues) throw new ValuesRefused(message, home);
    throw new InputError(message, file ? { file, line: Number(line) } : home);
  }
}
