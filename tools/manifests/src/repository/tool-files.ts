// A repository holds much YAML and JSON that is never sent to a cluster.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isObject } from "@kindsmith/runtime/internal";
import { type ManifestObject, textAt } from "../objects.js";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Files that are known by name, since many of them have comments or tags that kubectl refuses. */
const TOOL_FILE =
  /(^|[/\\])([jt]sconfig(\.[\w.-]+)?\.json|(package(-lock)?|devcontainer|renovate|biome|deno|turbo|kindsmith\.(config|lock))\.json|(mkdocs|Taskfile|helmfile|pnpm-lock|(docker-)?compose)(\.[\w.-]+)?\.ya?ml)$/;

/** The API groups of programs that read their settings from files shaped like Kubernetes objects. */
const TOOL_GROUP =
  /^([\w.-]+\.config\.k8s\.io|(kubeadm|audit|apiserver)\.k8s\.io|kind\.x-k8s\.io|kpt\.dev|skaffold|k3d\.io|eksctl\.io|(scaffolder\.)?backstage\.io|chainsaw\.kyverno\.io|cli\.kyverno\.io|kuttl\.dev|meta\.pkg\.crossplane\.io)\//;

/** Whether a file is the one by which a chart or an overlay is known. */
export const isBuildFile = (file: string) =>
  /(^|[/\\])(Chart\.yaml|kustomization\.ya?ml|Kustomization)$/.test(file);

export const isToolFileName = (file: string) => TOOL_FILE.test(file);

/** Whether a file is one of an Ansible role's, which Jinja fills in. Only its `files` are used as they are. */
export function isForAnsible(path: string): boolean {
  if (!path.includes("roles")) return false;
  const role = /^(.*[/\\]roles[/\\][^/\\]+)[/\\](templates|tasks|handlers|defaults|vars)[/\\]/.exec(
    path,
  )?.[1];
  return role !== undefined && existsSync(join(role, "tasks"));
}

/** Whether a document has the form of a Kubernetes object, but is meant for a program. */
export function isToolObject(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { apiVersion, kind, metadata } = value;
  if (typeof apiVersion !== "string") return false;
  if (TOOL_GROUP.test(apiVersion) || (apiVersion === "v1" && kind === "Config")) return true;
  // Such as Talos' machine settings and Kustomize's transformers. Kubernetes has only v1 there.
  return apiVersion === "builtin" || (apiVersion === "v1alpha1" && metadata === undefined);
}

/** Whether an object is marked as one that Kustomize and kpt keep from the cluster. */
export const isLocalConfig = (value: unknown) =>
  textAt(value, "metadata", "annotations", "config.kubernetes.io/local-config") === "true";

/** Whether a document was meant for a cluster. It may lack any one of the usual keys. */
export function looksLikeManifest(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(looksLikeManifest);
  if (!isObject(value)) return false;
  const signs = [
    typeof value.apiVersion === "string",
    typeof value.kind === "string",
    isObject(value.metadata),
    isObject(value.spec) || Array.isArray(value.items),
  ];
  return signs.filter(Boolean).length >= 2;
}

/** What to tell someone who named the file that a chart or an overlay is built from. */
export function adviceToRender({ node, apiVersion, kind }: ManifestObject): string | undefined {
  const name = basename(node.origin.file);
  if (name === "Chart.yaml" && !kind) {
    return "this describes a Helm chart; pass --render to check what the chart makes";
  }
  // Flux's Kustomization is an object for the cluster, and often has the same file name.
  const isForKustomize = !apiVersion || apiVersion.startsWith("kustomize.config.k8s.io/");
  return isForKustomize && KUSTOMIZATION_NAMES.includes(name) && kind !== "Component"
    ? "this is a file for Kustomize; pass --render to check what it builds"
    : undefined;
}
