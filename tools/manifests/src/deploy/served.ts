import { apiVersionOf } from "@kindsmith/core/model/query";
import { Catalog } from "../catalog.js";
import { crdsOfConfig } from "../config-crds.js";
import { findCrds } from "../crds-among-manifests.js";
import type { ManifestFile } from "../files.js";
import { listAt, textAt, valueAt } from "../objects.js";
import type { Target } from "../targets.js";
import type { PlanOptions } from "./options.js";

/** Discovery lists the kinds of subresources too, and Helm passes them on. */
function kindOfSubresource(kind: string, name: string): string | undefined {
  const options = { attach: "Attach", exec: "Exec", portforward: "PortForward", proxy: "Proxy" }[
    name
  ];
  return options
    ? `${kind}${options}Options`
    : { scale: "Scale", eviction: "Eviction", token: "TokenRequest" }[name];
}

/** The kinds that a target and the config give, each as `group/version/Kind`. */
export async function servedBy(target: Target, options: PlanOptions): Promise<string[]> {
  const catalog = new Catalog(target, async () => ({
    amongManifests: new Map(),
    ofConfig: await crdsOfConfig(options),
  }));
  await catalog.addCustom();
  return catalog.kinds.flatMap((kind) => {
    const others = kind.resource?.subresources.map((name) => kindOfSubresource(kind.kind, name));
    return others
      ? [kind.kind, ...others].flatMap((name) => (name ? `${apiVersionOf(kind)}/${name}` : []))
      : [];
  });
}

/** The same for the CRDs in files. */
export function servedIn(files: ManifestFile[]): string[] {
  return [...findCrds(files, {}).values()].flatMap(({ value }) => {
    const spec = valueAt(value, "spec");
    return listAt(spec, "versions")
      .filter((version) => valueAt(version, "served") === true)
      .map((version) =>
        [textAt(spec, "group"), textAt(version, "name"), textAt(spec, "names", "kind")].join("/"),
      )
      .filter((kind) => /^[\w.-]+\/\w+\/[\w-]+$/.test(kind));
  });
}
