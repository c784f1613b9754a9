import { type Api, type Kind, leafOf, type TypeId } from "@kindsmith/codegen";
import { anchorOf } from "../../shared/addresses";
import { type Edition, kindHref, perEdition } from "../site";
import { kindsByDemand } from "./catalog";

const pathsByKind = perEdition((edition) =>
  kindsByDemand(edition).map((kind) => ({ kind, paths: shortestPaths(edition.api, kind.type) })),
);

/**
 * Where a field tree shows a type, or one of its fields: on its own page if it is a kind, else in
 * a preferred kind, else in the most wanted kind that holds it.
 */
export function treeHref(
  edition: Edition,
  type: TypeId,
  field?: string,
  prefer: (kind: Kind) => boolean = () => false,
): string | undefined {
  const places = pathsByKind(edition).filter(({ paths }) => paths.has(type));
  const place =
    places.find(({ kind }) => kind.type === type) ??
    places.find(({ kind }) => prefer(kind)) ??
    places[0];
  if (!place) return undefined;
  const path = [...(place.paths.get(type) ?? []), ...(field === undefined ? [] : [field])];
  return kindHref(edition, place.kind.type) + (path.length > 0 ? `#${anchorOf(path)}` : "");
}

function shortestPaths(api: Api, root: TypeId): Map<TypeId, string[]> {
  const paths = new Map<TypeId, string[]>([[root, []]]);
  for (const [id, path] of paths) {
    for (const { name, shape } of api.types[id]?.fields ?? []) {
      const leaf = leafOf(shape);
      if (leaf.type === "ref" && !paths.has(leaf.id)) paths.set(leaf.id, [...path, name]);
    }
  }
  return paths;
}
