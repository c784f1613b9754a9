import { formatPlace } from "../../input-error.js";
import { groupBy } from "../../model/collections.js";
import { apiVersionOf } from "../../model/query.js";
import type { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import type { DefinitionName } from "./definition-names.js";

export const notDefined = (reference: Node) => `${reference.string()} is not defined`;

/**
 * Says which kinds each `$ref` to nowhere costs.
 *
 * @param broken the definitions that cannot be read, each with the `$ref` that is to blame
 */
export function reportLeftOut(
  broken: Map<string, Node>,
  names: Map<string, DefinitionName>,
  observer: Observer,
): void {
  for (const [reference, entries] of groupBy(broken, ([, reference]) => reference)) {
    const cause = `${formatPlace(reference.place)}: ${notDefined(reference)}`;
    const kinds = entries.flatMap(([key]) => names.get(key)?.gvk ?? []);
    for (const kind of kinds) observer.onKindLeftOut?.({ ...kind, cause });
    const titles = new Set(kinds.map((kind) => `${apiVersionOf(kind)} ${kind.kind}`));
    const withoutLists = [...titles].filter(
      (title) => !(title.endsWith("List") && titles.has(title.slice(0, -"List".length))),
    );
    observer.onWarning?.(
      kinds.length > 0
        ? `${cause}, so these kinds are left out: ${withoutLists.sort().join(", ")}`
        : `${cause}, so the type that holds it is left out; no other kind is lost`,
    );
  }
}
