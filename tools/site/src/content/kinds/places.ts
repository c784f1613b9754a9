import type { Api, Kind, Shape, TypeId } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { leafOf } from "@kindsmith/core/model/query";
import { anchorOf } from "../../shared/addresses";
import { type Edition, kindHref, perEdition } from "../site";
import { kindsByDemand } from "./catalog";

const holdersByType = perEdition((edition) => {
  const holders = new Map<TypeId, (Way & { kind: Kind })[]>();
  for (const kind of kindsByDemand(edition)) {
    for (const [type, way] of shortestPaths(edition.api, kind.type)) {
      append(holders, type, { kind, ...way });
    }
  }
  return holders;
});

/** A place in a field tree. */
export interface TreePlace {
  edition: Edition;
  kind: Kind;
  names: string[];
}

/**
 * Where a field tree shows a type, or one of its fields: on its own page if it is a kind, else in
 * a preferred kind, else in the most wanted kind that holds it.
 */
export function treePlace(
  edition: Edition,
  type: TypeId,
  field?: string,
  prefer: (kind: Kind) => boolean = () => false,
): TreePlace | undefined {
  const places = holdersOf(edition, type);
  const place =
    places.find(({ kind }) => kind.type === type) ??
    places.find(({ kind }) => prefer(kind)) ??
    places[0];
  const last = field === undefined ? [] : [field];
  return place && { edition, kind: place.kind, names: [...place.names, ...last] };
}

export function placeHref(place: TreePlace | undefined): string | undefined {
  const anchor = place?.names.length ? `#${anchorOf(place.names)}` : "";
  return place && kindHref(place.edition, place.kind.type) + anchor;
}

export function treeHref(edition: Edition, type: TypeId): string | undefined {
  return placeHref(treePlace(edition, type));
}

/** The most wanted kinds first, each with the way to a type that it holds. */
export function holdersOf(edition: Edition, type: TypeId): (Way & { kind: Kind })[] {
  return holdersByType(edition).get(type) ?? [];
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
