import type { Field, Kind, TypeDef } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import type { Change } from "@kindsmith/release/diff/change";
import type { AbsentField, FieldEvent } from "../../shared/pages";
import { changesBetween } from "../notes-between";
import { type Edition, kindHref } from "../site";

/**
 * The type at one field path in every edition. History follows the path and not the type's name,
 * so a renamed or shared type makes no false entry.
 */
export type Lineage = (TypeDef | undefined)[];

export function fieldIn(lineage: Lineage, name: string): (Field | undefined)[] {
  return lineage.map((type) => type?.fields.find((field) => field.name === name));
}

/** Changes that the tree shows as a field's coming or going, or that are about no field. */
const SHOWN_OTHERWISE = /^(field|type)-(added|removed|renamed)$/;

const placeKey = (typeId: string | undefined, field?: string) => JSON.stringify([typeId, field]);

const changesByEdition = new WeakMap<Edition, Map<string, { change: Change }[]>>();

/** The notes' changes at one place. The tree takes its history from them, so the two agree. */
function changesAt(previous: Edition, edition: Edition, key: string): Change[] {
  let byPlace = changesByEdition.get(edition);
  if (!byPlace) {
    const placed = changesBetween(previous, edition)
      .filter(({ bump, change }) => bump !== "patch" && !SHOWN_OTHERWISE.test(change))
      .flatMap((change) => [change, ...change.alsoAt].map((place) => ({ place, change })));
    byPlace = groupBy(placed, ({ place }) => placeKey(place.typeId, place.field));
    changesByEdition.set(edition, byPlace);
  }
  return (byPlace.get(key) ?? []).map(({ change }) => change);
}

/**
 * A field that came or went with its parent has no entry of its own for that.
 *
 * @param inner the field's own type in every edition
 */
export function historyOf(editions: Edition[], lineage: Lineage, name: string, inner: Lineage) {
  const selves = fieldIn(lineage, name);
  return editions.flatMap((edition, index): FieldEvent[] => {
    const { version } = edition;
    const [previous, holder, type] = [editions[index - 1], lineage[index], inner[index]];
    if (!previous || !holder || !lineage[index - 1]) return [];
    const [before, after] = [selves[index - 1], selves[index]];
    if (!before) return after ? [{ version, change: "added", text: "added" }] : [];
    if (!after) return [{ version, change: "removed", text: "removed" }];
    // Some specs fail to list values that the server enforces all along.
    const isValueListSame =
      JSON.stringify(enumOnServer(holder, before)) === JSON.stringify(enumOnServer(holder, after));
    const messages = [placeKey(holder.id, name), ...(type ? [placeKey(type.id)] : [])]
      .flatMap((key) => changesAt(previous, edition, key))
      .filter(({ change }) => !(isValueListSame && /^enum-(added|removed)$/.test(change)))
      .map(({ message }) => message.replaceAll("`", ""));
    const text = [...new Set(messages)].join(" ");
    return text ? [{ version, change: "changed", text }] : [];
  });
}

/** The fields that other editions have at this place, and the one at `here` lacks. */
export function absentFields(editions: Edition[], here: number, lineage: Lineage, kind: Kind) {
  const namesIn = (index: number) => lineage[index]?.fields.map((field) => field.name) ?? [];
  const present = namesIn(here);
  const names = new Set(lineage.flatMap((_, index) => namesIn(index)));
  return [...names]
    .filter((name) => !present.includes(name))
    .map((name): AbsentField => {
      const selves = fieldIn(lineage, name);
      const last = selves.findLastIndex((self, index) => self && index < here);
      const seen = editions[last >= 0 ? last : selves.findIndex(Boolean)] as Edition;
      const seenIn = { label: seen.version, href: kindHref(seen, kind.type) };
      if (last < 0) return { name, change: "added", version: seen.version, seenIn, successors: [] };
      const successors = namesIn(last + 1).filter(
        (other) => !namesIn(last).includes(other) && present.includes(other),
      );
      const { version } = editions[last + 1] as Edition;
      return { name, change: "removed", version, seenIn, successors };
    });
}
