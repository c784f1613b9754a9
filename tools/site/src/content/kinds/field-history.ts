import type { Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import type { Change } from "@kindsmith/release/diff/change";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { AbsentField, FieldEvent } from "../../shared/pages";
import { changesBetween } from "../notes-between";
import { type Edition, kindHref } from "../site";
import type { FieldLineage, Lineage } from "./lineage";

/** Changes that the tree shows as a field's coming or going, or that are about no field. */
const SHOWN_OTHERWISE = /^(field|type)-(added|removed|renamed)$/;

const placeKey = (typeId: string | undefined, field?: string) => stringifyJson([typeId, field]);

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

const histories = new WeakMap<FieldLineage, FieldEvent[]>();

/** A field that came or went with its parent has no entry of its own for that. */
export function historyOf(lineage: Lineage, name: string): FieldEvent[] {
  const field = lineage.fields.get(name) as FieldLineage;
  const history = histories.get(field) ?? eventsOf(lineage, name, field);
  histories.set(field, history);
  return history;
}

function eventsOf({ editions, types }: Lineage, name: string, { selves, inner }: FieldLineage) {
  return editions.flatMap((edition, index): FieldEvent[] => {
    const { version } = edition;
    const [previous, holder, type] = [editions[index - 1], types[index], inner.types[index]];
    if (!previous || !holder || !types[index - 1]) return [];
    const [before, after] = [selves[index - 1], selves[index]];
    if (!before) return after ? [{ version, change: "added", text: "added" }] : [];
    if (!after) return [{ version, change: "removed", text: "removed" }];
    // Some specs fail to list values that the server enforces all along.
    const isValueListSame = () =>
      stringifyJson(enumOnServer(holder, before)) === stringifyJson(enumOnServer(holder, after));
    const messages = [placeKey(holder.id, name), ...(type ? [placeKey(type.id)] : [])]
      .flatMap((key) => changesAt(previous, edition, key))
      .filter(({ change }) => !(/^enum-(added|removed)$/.test(change) && isValueListSame()))
      .map(({ message }) => message.replaceAll("`", ""));
    const text = [...new Set(messages)].join(" ");
    return text ? [{ version, change: "changed", text }] : [];
  });
}

/** The fields that other editions have at this place, and the one at `here` lacks. */
export function absentFields({ editions, types, fields }: Lineage, here: number, kind: Kind) {
  const namesIn = (index: number) => types[index]?.fields.map((field) => field.name) ?? [];
  const present = namesIn(here);
  return [...fields]
    .filter(([, { selves }]) => !selves[here])
    .map(([name, { selves }]): AbsentField => {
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
