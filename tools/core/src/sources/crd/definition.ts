import type { Api, Definition, Kind } from "../../model/api.js";
import { compact } from "../../model/compact.js";
import type { Node } from "../io/node.js";

/** Reads one version of a CRD, with the defaults that a server would fill in. */
export function readDefinition(spec: Node, version: Node): Definition {
  const names = spec.get("names");
  const scale = version.get("subresources").get("scale");
  const text = (holder: Node, key: string) => holder.get(key).text() ?? "";
  const some = <T>(items: T[]) => (items.length > 0 ? items : undefined);
  const selectable = version.get("selectableFields").items();
  const columns = version.get("additionalPrinterColumns").items();
  const converts = spec.get("versions").items().length > 1;
  return compact({
    singular: text(names, "singular") || text(names, "kind").toLowerCase(),
    shortNames: some(names.get("shortNames").strings().toSorted()),
    categories: some(names.get("categories").strings().toSorted()),
    selectableFields: some(selectable.map((field) => text(field, "jsonPath")).sort()),
    columns: some(
      columns.map((column) =>
        compact({
          name: text(column, "name"),
          type: text(column, "type"),
          jsonPath: text(column, "jsonPath"),
          priority: Number(column.get("priority").value) || undefined,
        }),
      ),
    ),
    statusReplicasPath: scale.get("statusReplicasPath").text(),
    labelSelectorPath: scale.get("labelSelectorPath").text(),
    conversion: converts ? text(spec.get("conversion"), "strategy") || "None" : undefined,
  });
}

/** An API in which `change` has replaced what each CRD says beyond its schema. */
export function withDefinitions(
  api: Api,
  change: (old: Definition) => Definition | undefined,
): Api {
  const changed = (kind: Kind): Kind => {
    const { resource } = kind;
    if (!resource?.definition) return kind;
    return { ...kind, resource: compact({ ...resource, definition: change(resource.definition) }) };
  };
  return { ...api, kinds: api.kinds.map(changed) };
}
