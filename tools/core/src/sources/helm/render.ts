import { statSync } from "node:fs";
import { resolve } from "node:path";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { parseDocuments } from "../io/documents.js";
import { onFile } from "../io/files.js";
import { Node } from "../io/node.js";
import { inTemporaryFolder, runTool, writeInto } from "../run-tool.js";

export interface RenderOptions {
  /** What errors call the chart. Its path by default. */
  label?: string;
  values?: Record<string, unknown>;
  /** Files of values, which `values` overrides. */
  valuesFiles?: string[];
  /** The minor that the chart sees as the cluster's. */
  kubernetes?: string;
  releaseName?: string;
  namespace?: string;
}

/** What the user's `helm template` makes of a chart's folder or archive, CRDs included. */
export function renderChart(chart: string, options: RenderOptions = {}): Promise<Uint8Array> {
  const { label = chart, values, valuesFiles = [], kubernetes } = options;
  return inTemporaryFolder(async (folder) => {
    const files = valuesFiles.map(existing);
    if (values) files.push(writeInto(folder, "values.json", stringifyJson(values)));
    const args = [
      "template",
      "--include-crds",
      `--namespace=${options.namespace ?? "default"}`,
      ...(kubernetes ? [`--kube-version=${kubernetes}.0`] : []),
      // Helm reads this option as a line of CSV.
      ...files.map((file) => `--values="${file.replaceAll('"', '""')}"`),
      "--",
      options.releaseName ?? "release-name",
      existing(chart),
    ];
    return (await runTool("helm", args, { label, failure: "cannot render the chart" })).stdout;
  });
}

/** The `Chart.yaml` of a chart's folder or archive. */
export async function describeChart(chart: string, label = chart): Promise<Node> {
  const args = ["show", "chart", existing(chart)];
  const { stdout } = await runTool("helm", args, { label, failure: "cannot read the chart" });
  return parseDocuments(stdout, label)[0]?.node ?? new Node({}, { file: label });
}

/** Helm would take a path that is missing for a chart in a repository, and fetch that. */
function existing(path: string): string {
  onFile(path, () => statSync(path));
  return resolve(path);
}
