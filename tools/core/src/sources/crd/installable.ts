import { parseJson, stringifyJson } from "@kindsmith/runtime/v1";
import type { Api, CrdManifest, Json } from "../../model/api.js";
import { compareText, groupBy } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import type { Inputs } from "../inputs.js";
import type { Node } from "../io/node.js";

/** What an API's sources hold that can be sent to a server. */
export interface InstallableCrds {
  crds?: CrdManifest[];
  whyCrdsAreMissing?: string;
}

/** Marks a rendered CRD whose conversion webhook only an install of its chart can set up. */
export const NEEDS_ITS_CHART = "kindsmith/needs-its-chart";

/** The starts of the labels and annotations by which a tool tracks what it installed, and where. */
const TRACKING = [
  "applyset.kubernetes.io/",
  "argocd.argoproj.io/installation-id",
  "argocd.argoproj.io/instance",
  "argocd.argoproj.io/tracking-id",
  "config.k8s.io/owning-inventory",
  "configmanagement.gke.io/",
  "configsync.gke.io/",
  "fluxcd.controlplane.io/name",
  "fluxcd.io/sync-",
  "helm.fluxcd.io/",
  "helm.toolkit.fluxcd.io/name",
  "kapp.k14s.io/app",
  "kapp.k14s.io/association",
  "kapp.k14s.io/identity",
  "kapp.k14s.io/original",
  "kubectl.kubernetes.io/",
  "kustomize.toolkit.fluxcd.io/checksum",
  "kustomize.toolkit.fluxcd.io/name",
  "meta.helm.sh/",
  "objectset.rio.cattle.io/",
  "operatorframework.io/installed-alongside",
  "operators.coreos.com/",
  "resourceset.fluxcd.controlplane.io/",
];

/** What an author may write too, and is an installer's only in an export from a cluster. */
const INSTALLER =
  /^(pulumi\.com\/|app\.kubernetes\.io\/(managed-by|instance)$|[\w.]*(argocd\.argoproj|fluxcd)\.io\/)/;

/** The whole CRDs behind an API's kinds, and why the other kinds have none. */
export function installableCrds(inputs: Inputs, api: Api): InstallableCrds {
  const kinds = new Set([...api.kinds, ...api.unserved].map((k) => `${k.group}/${k.kind}`));
  const kindOf = (crd: Node) =>
    `${crd.get("spec").get("group").value}/${crd.get("spec").get("names").get("kind").value}`;
  // A Kustomize patch has no group, and so no kind.
  const used = (crds: Node[]) =>
    crds.filter((crd) => crd.get("spec").get("group").present && kinds.has(kindOf(crd)));
  const whole = groupBy(used(inputs.crds), kindOf);
  const needsChart = (crd: CrdManifest) => crd.metadata.annotations?.[NEEDS_ITS_CHART];
  const manifests = [...whole.values()].map((copies) => copies.map(manifestOf));
  const leftOut = manifests.filter((copies) => copies.every(needsChart));
  const crds = manifests
    .filter((copies) => !leftOut.includes(copies))
    .map((copies) => fullest(copies.filter((copy) => !needsChart(copy))))
    .sort((a, b) => compareText(a.metadata.name, b.metadata.name));

  const hasXrds = used(inputs.composites).some((crd) => !whole.has(kindOf(crd)));
  const reasons = [
    inputs.openApi.length > 0 && "an OpenAPI document holds no CRDs",
    inputs.snapshots.length > 0 && "a snapshot holds no whole CRDs",
    inputs.carried.length > 0 && "a package holds none for some of its kinds",
    hasXrds && "Crossplane itself makes the CRDs of an XRD",
    leftOut.length > 0 && "only an install of the chart can set up a CRD's conversion webhook",
  ].filter(Boolean);
  return compact({
    crds: crds.length > 0 ? crds : undefined,
    whyCrdsAreMissing: reasons.join(", and ") || undefined,
  });
}

/** Copies of a CRD have the same schemas, but one may lack a label or a printer column. */
function fullest(copies: CrdManifest[]): CrdManifest {
  if (copies.length === 1) return copies[0] as CrdManifest;
  const texts = copies.map((copy) => stringifyJson(copy));
  const [longest] = texts.sort((a, b) => b.length - a.length || compareText(a, b));
  return parseJson(longest as string) as CrdManifest;
}

/** A CRD as its authors wrote it, without what a server or an installer has added. */
function manifestOf(crd: Node): CrdManifest {
  const [metadata, spec] = [crd.get("metadata"), crd.get("spec")];
  const exported = metadata.get("uid").present;
  const texts = (map: Node) => {
    const entries = (map.isObject ? map.entries() : [])
      .filter(([key, { present }]) => present && !(exported && INSTALLER.test(key)))
      .filter(([key]) => !TRACKING.some((start) => key.startsWith(start)))
      .map(([key, text]) => [key, String(text.value)]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const content = spec.json() as {
    conversion?: { webhook?: { clientConfig?: { caBundle?: Json } } };
  };
  // That certificate belongs to the other cluster's webhook.
  if (exported) delete content.conversion?.webhook?.clientConfig?.caBundle;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: compact({
      // A server takes no other name.
      name: `${spec.get("names").get("plural").value}.${spec.get("group").value}`,
      labels: texts(metadata.get("labels")),
      annotations: texts(metadata.get("annotations")),
    }),
    spec: content as CrdManifest["spec"],
  };
}
