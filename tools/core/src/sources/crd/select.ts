import { formatPlace, InputError } from "../../input-error.js";
import { isInGroup } from "../../model/select-kinds.js";
import type { Node } from "../io/node.js";
import type { Observer } from "../observer.js";

/**
 * The CRDs of the given groups, in which a `*` stands for any text.
 *
 * @throws {@link InputError} for a group that has no CRD, which is most likely misspelt
 */
export function crdsInGroups(crds: Node[], groups: string[] | undefined, file: string): Node[] {
  if (!groups?.length) return crds;
  const groupOf = (crd: Node) => crd.get("spec").get("group").string();
  const chosen = chooseGroups(crds.map(groupOf), groups, file);
  return crds.filter((crd) => chosen.includes(groupOf(crd)));
}

/** Of the groups that have CRDs, those that match a pattern, in order. With no pattern, all. */
export function chooseGroups(
  all: string[],
  patterns: string[] | undefined,
  file: string,
): string[] {
  const present = [...new Set(all)].sort();
  if (!patterns?.length) return present;
  for (const pattern of patterns) {
    if (present.some((name) => isInGroup(name, pattern))) continue;
    const others = present.length > 0 ? `; there are CRDs in ${present.join(", ")}` : "";
    throw new InputError(`no CRD is in the group ${pattern}${others}`, { file });
  }
  return present.filter((name) => patterns.some((pattern) => isInGroup(name, pattern)));
}

/** Leaves out Kustomize patches, such as kubebuilder's, which repeat the name of a whole CRD. */
export function withoutPatches(crds: Node[], observer: Observer): Node[] {
  const nameOf = (crd: Node) => crd.get("metadata").get("name").text();
  const isWhole = (crd: Node) => crd.get("spec").get("group").present;
  const names = new Set(crds.filter(isWhole).map(nameOf));
  return crds.filter((crd) => {
    if (isWhole(crd) || !nameOf(crd) || !names.has(nameOf(crd))) return true;
    observer.onWarning?.(`${formatPlace(crd.place)}: this patch of ${nameOf(crd)} is not applied`);
    return false;
  });
}
