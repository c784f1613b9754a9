import {
  type Api,
  type Change,
  changeNotes,
  diffApis,
  leafOf,
  type Note,
  stabilityOf,
  type TypeId,
} from "@kindsmith/codegen";
import { anchorOf } from "../shared/addresses";
import type { ChangeNote, Comparison, Html } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { type Edition, kindHref, perEdition } from "./site";
import { renderInline } from "./text/description";
import { wordDiff } from "./text/word-diff";

/** The notes that a release would carry for these two versions, with links into the reference. */
export function comparison(from: Edition, to: Edition): Comparison {
  const { caveats, sections } = changeNotes(diffApis(from.api, to.api));
  const noteOf = ({ text, details, changes }: Note): ChangeNote => {
    const change = changes[0] as Change;
    return {
      group: change.group || "core",
      effect: effectOf(change),
      text: renderInline(text),
      details: [...details.map(renderInline), rewording(change)].filter(Boolean),
      href: placeIn(to, change) ?? placeIn(from, change),
      alpha: changes.every(({ version }) => stabilityOf(version) === "alpha"),
    };
  };
  return {
    version: 1,
    from: from.version,
    to: to.version,
    caveats: caveats.map(renderInline),
    sections: sections.map(({ id, title, groups }) => ({
      id,
      title,
      subjects: groups.map(({ title, lead, notes }) => ({
        title,
        lead: lead && renderInline(lead),
        notes: notes.map(noteOf),
      })),
    })),
  };
}

function rewording({ change, before, after }: Change): Html {
  return change === "description-changed" ? wordDiff(`${before ?? ""}`, `${after ?? ""}`) : "";
}

function effectOf({ change }: Change): ChangeNote["effect"] {
  if (/^(group-version|kind|type|field)-added$|^(version-served|kind-promoted)$/.test(change)) {
    return "added";
  }
  return /^(group-version|kind|type|field)-removed$|^version-unserved$/.test(change)
    ? "removed"
    : "changed";
}

/** The changed field in the tree of the most wanted kind that holds it. */
function placeIn(edition: Edition, change: Change): string | undefined {
  const { typeId, field } = change;
  const type = typeId === undefined ? undefined : edition.api.types[typeId];
  if (!type || (field !== undefined && !type.fields.some(({ name }) => name === field))) return;
  const places = placesOf(edition).filter(({ paths }) => paths.has(type.id));
  const place =
    places.find(({ kind }) => kind.type === type.id) ??
    places.find(({ kind }) => kind.kind === change.type && kind.version === change.version) ??
    places[0];
  if (!place) return undefined;
  const path = [...(place.paths.get(type.id) ?? []), ...(field === undefined ? [] : [field])];
  return kindHref(edition, place.kind.type) + (path.length > 0 ? `#${anchorOf(path)}` : "");
}

const placesOf = perEdition((edition) =>
  kindsByDemand(edition).map((kind) => ({ kind, paths: shortestPaths(edition.api, kind.type) })),
);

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
