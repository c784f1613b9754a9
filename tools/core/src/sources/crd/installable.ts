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

/** Labels and annotations that say who installed a CRD in the cluster that it was exported from. */
const INSTALLER =
  /^(kubectl\.kubernetes\.io\/|meta\.helm\.sh\/|pulumi\.com\/|app\.kubernetes\.io\/managed-by$)/;

/** The whole CRDs behind an API's kinds, and why the other kinds have none. */
export function installableCrds(inputs: Inputs, api: Api): InstallableCrds {
  const kinds = new Set([...api.kinds, ...api.unserved].map((k) => `${k.group}/${k.kind}`));
  const kindOf = (crd: Node) =>
    `${crd.get("spec").get("group").value}/${crd.get("spec").get("names").get("kind").value}`;
  // A Kustomize patch has no group, and so no kind.
  const used = (crds: Node[]) =>
    crds.filter((crd) => crd.get("spec").get("group").present && kinds.has(kindOf(crd)));
  const whole = groupBy(used(inputs.crds), kindOf);
  const crds = [...whole.values()]
    .map((copies) => fullest(copies.map(manifestOf)))
    .sort((a, b) => compareText(a.metadata.name, b.metadata.name));

  const hasXrds = used(inputs.composites).some((crd) => !whole.has(kindOf(crd)));
  const reasons = [
    inputs.openApi.length > 0 && "an OpenAPI document holds no CRDs",
    inputs.snapshots.length > 0 && "a snapshot holds no whole CRDs",
    hasXrds && "Crossplane itself makes the CRDs of an XRD",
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
