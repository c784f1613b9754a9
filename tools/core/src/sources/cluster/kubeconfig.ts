export type { KubeconfigOptions as ClusterOptions } from "@kindsmith/runtime/internal-http";
