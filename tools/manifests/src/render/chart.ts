import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatPlace, InputError } from "@kindsmith/core/input-error";
import { renderChart } from "@kindsmith/core/sources/helm/render";
import { ToolFailure } from "@kindsmith/core/sources/run-tool";
import { documentsOf, failed, ifReadable, type ManifestFile } from "../files.js";
import { textAt } from "../objects.js";
import { helmSourceMaps } from "./helm-places.js";

/**
 * The ways to render the chart of a `Chart.yaml`: with each `ci/*-values.yaml`, which is where
 * Helm's chart-testing tool looks for sample values, or else with its defaults.
 */
export function chartBuilds(chartFile: ManifestFile, kubernetes: string) {
  const description = ifReadable(() => documentsOf(chartFile))?.[0]?.node.value;
  if (textAt(description, "type") === "library") return [];
  const ci = join(dirname(chartFile.file), "ci");
  const samples = (existsSync(join(ci, "/")) ? readdirSync(ci).sort() : [])
    .filter((name) => /-values\.ya?ml$/.test(name))
    .map((name) => join(ci, name));
  const variants = samples.length > 0 ? samples : [undefined];
  return variants.map((values) => () => build(chartFile, values, kubernetes));
}

async function build(
  { file: chartFile, foundIn }: ManifestFile,
  values: string | undefined,
  kubernetes: string,
): Promise<ManifestFile> {
  const folder = dirname(chartFile);
  const file = values ?? chartFile;
  // Helm starts a template's path with the chart's name. A packed subchart's are not on the disk.
  const templateAt = (source: string) => {
    const path = join(folder, source.replace(/^[^/]*\//, ""));
    return existsSync(path) ? path : chartFile;
  };
  try {
    const options = { label: file, kubernetes, valuesFiles: values ? [values] : [] };
    const bytes = await renderChart(folder, options);
    const sourceMapOf = helmSourceMaps(bytes, templateAt);
    return { file, foundIn, madeBy: "helm", read: () => bytes, sourceMapOf };
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    const cause = error.message.slice(formatPlace({ file }).length + 2);
    const [, source, line] = /([^\s("]+\/templates\/[^\s:)]+)(?::(\d+))?/.exec(cause) ?? [];
    const template = source ? templateAt(source) : chartFile;
    const place = template === chartFile ? { file } : { file: template, line: Number(line ?? 1) };
    return failed(file, new InputError(cause, place));
  }
}
