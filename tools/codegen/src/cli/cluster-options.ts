import type { ClusterOptions } from "@kindsmith/core/sources/cluster/kubeconfig";

/** The options by which a command reads the whole API of live clusters. */
export const CLUSTER_OPTIONS = {
  cluster: { type: "boolean" },
  kubeconfig: { type: "string" },
  context: { type: "string", multiple: true },
} as const;

/** The clusters that those options name: one for each context, or else the current context's. */
export function clustersIn(values: {
  cluster?: boolean;
  kubeconfig?: string;
  context?: string[];
}): ClusterOptions[] {
  const { cluster, kubeconfig, context: contexts } = values;
  if (contexts) return [...new Set(contexts)].map((context) => ({ kubeconfig, context }));
  return cluster || kubeconfig !== undefined ? [{ kubeconfig }] : [];
}
