import type { Files } from "./builder.js";

/** What a chart may ask about the cluster. */
export interface Capabilities {
  /** As in `1.34.3`. */
  version: string;
  /** Each is `group/version/Kind`. */
  served: string[];
  /** The same for the CRDs that builds have given. */
  built: string[];
}

const groupOf = (kind: string) => kind.slice(0, kind.indexOf("/"));

/**
 * Helm's `--api-versions` only adds to a list of its own, which has versions that are long gone. This
 * template runs before the others, and cuts that list off for the chart and its subcharts. A copy of
 * `KubeVersion` would lose its methods, so a map stands in for it.
 */
const trimming = (count: number) => `{{- define "kindsmith.capabilities" }}
  {{- $_ := set .chart "Capabilities" .exact }}
  {{- range .chart.Subcharts }}
    {{- include "kindsmith.capabilities" (dict "chart" . "exact" $.exact) }}
  {{- end }}
{{- end }}
{{- with .Capabilities }}
  {{- $versions := slice .APIVersions (sub (len .APIVersions) ${count}) }}
  {{- $kube := dict "Version" .KubeVersion.Version "Major" .KubeVersion.Major "Minor" .KubeVersion.Minor }}
  {{- $kube = merge $kube (dict "GitVersion" .KubeVersion.GitVersion "String" .KubeVersion.String) }}
  {{- $exact := dict "APIVersions" $versions "KubeVersion" $kube "HelmVersion" .HelmVersion }}
  {{- include "kindsmith.capabilities" (dict "chart" $ "exact" $exact) }}
{{- end }}
`;

/** An action that prints `KubeVersion` whole, for which Helm calls its method `String`. */
const PRINTS_VERSION = /(\{\{-?\s*[$\w.]*\.Capabilities\.KubeVersion)(?=\s*-?\}\})/g;

/**
 * Makes a chart see exactly the cluster's APIs.
 *
 * @param values the texts of the values that it is rendered with
 * @returns the API versions to give to Helm
 */
export function limitCapabilities(
  chart: Files,
  values: string[],
  { served, built }: Capabilities,
): string[] {
  // Otherwise every chart would be rendered anew for each CRD that another one brings.
  const texts =
    built.length > 0 ? [...chart.values(), ...values].map((each) => Buffer.from(each)) : [];
  const groups = [...new Set(built.map(groupOf))].filter((group) =>
    texts.some((text) => text.includes(group)),
  );
  const kinds = [...served, ...built.filter((kind) => groups.includes(groupOf(kind)))];
  const versions = [
    ...new Set(kinds.flatMap((kind) => [kind.replace(/\/[^/]*$/, ""), kind])),
  ].sort();
  for (const [path, content] of chart) {
    const text = /(^|\/)(templates\/|values\.yaml$)/.test(path)
      ? Buffer.from(content).toString()
      : "";
    const changed = text.replace(PRINTS_VERSION, "$1.String");
    if (changed !== text) chart.set(path, changed);
  }
  // Helm starts with the templates that have the most folders in their paths.
  const depth = Math.max(...[...chart.keys()].map((path) => path.split("/").length));
  chart.set(`templates/${"z/".repeat(depth)}kindsmith.yaml`, trimming(versions.length));
  return versions;
}
