import type { Api, Kind, Shape, TypeId } from "@kindsmith/core/model/api";
import { leafOf } from "@kindsmith/core/model/query";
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
  const places = holdersOf(edition, type);
  const place =
    places.find(({ kind }) => kind.type === type) ??
    places.find(({ kind }) => prefer(kind)) ??
    places[0];
  if (!place) return undefined;
  const path = [...place.names, ...(field === undefined ? [] : [field])];
  return kindHref(edition, place.kind.type) + (path.length > 0 ? `#${anchorOf(path)}` : "");
}

/** The most wanted kinds first, each with the way to a type that it holds. */
export function holdersOf(edition: Edition, type: TypeId): (Way & { kind: Kind })[] {
  return pathsByKind(edition).flatMap(({ kind, paths }) => {
    const way = paths.get(type);
    return way ? [{ kind, ...way }] : [];
  });
}

interface Way {
  names: string[];
  /** As the notes write it: `spec.containers[].env[]`. */
  label: string;
}

function shortestPaths(api: Api, root: TypeId): Map<TypeId, Way> {
  const paths = new Map<TypeId, Way>([[root, { names: [], label: "" }]]);
  for (const [id, { names, label }] of paths) {
    for (const { name, shape } of api.types[id]?.fields ?? []) {
      const leaf = leafOf(shape);
      if (leaf.type !== "ref" || paths.has(leaf.id)) continue;
      const step = name + containersOf(shape);
      paths.set(leaf.id, { names: [...names, name], label: label ? `${label}.${step}` : step });
    }
  }
  return paths;
}

function containersOf(shape: Shape): string {
  if (shape.type === "array") return `[]${containersOf(shape.items)}`;
  return shape.type === "map" ? `.*${containersOf(shape.values)}` : "";
}
