// Go and Python are not parsed. A line may break if it names a changed field and its file a holder.
import { append } from "@kindsmith/core/model/collections";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { sentences } from "../diff/wording.js";
import type { Effect, Place, Report } from "./report.js";
import { isAboutDefault, type Upgrade } from "./upgrade.js";

const WHY = "This line names it.";

/** `resourceClaims`, `ResourceClaims` and `resource_claims` are one name. */
const squash = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");

export function examineByName(upgrade: Upgrade, file: string, report: Report): void {
  const text = decodeText(readBytes(file), file);
  const names = new Map<string, Place[]>();
  for (const [index, line] of text.split("\n").entries()) {
    if (/^\s*(#|\/\/)/.test(line)) continue;
    for (const { 0: word, index: offset } of line.matchAll(/[A-Za-z_][\w-]*/g)) {
      // A class may have its version in front, and a builder's method `With`.
      const name = word.replace(/^(\w*V\d+((alpha|beta)\d+)?|With)(?=[A-Z])/, "");
      append(names, squash(name), { file, line: index + 1, column: offset + 1 });
    }
  }
  const lowered = text.toLowerCase();
  const hasVersion = (version: string) =>
    new RegExp(`${squash(version)}(?!alpha|beta|\\d)`).test(lowered);
  const placesOf = (name: string) => names.get(squash(name)) ?? [];
  const tell = (places: Place[], effect: Omit<Effect, "verdict">) => {
    for (const place of places) report.add(place, { ...effect, verdict: "may-break" });
  };

  for (const kind of upgrade.old.kinds) {
    const type = upgrade.old.types[kind.type];
    const places = placesOf(kind.kind);
    if (!type || upgrade.pairOf(type) || places.length === 0 || !hasVersion(kind.version)) continue;
    const causes = upgrade.causesOfLoss(type);
    const message = sentences(upgrade.lossOf(type), WHY);
    tell(places, { change: causes[0]?.change ?? "kind-removed", path: "", message, causes });
  }
  for (const change of upgrade.changes) {
    if (/^(kind-|version-|group-)/.test(change.change)) continue;
    if (change.version !== "v1" && !hasVersion(change.version)) continue;
    for (const { type, typeId = "", field, path } of [change, ...change.alsoAt]) {
      const holder = typeId.slice(typeId.lastIndexOf("/") + 1);
      const holders = [holder, type, ...change.kinds.map(({ kind }) => kind)];
      const nearest = holders.map(placesOf).find((places) => places.length > 0);
      if (!nearest) continue;
      const named = placesOf(field ?? holder);
      // These affect an object that leaves the field out.
      const isAboutAbsence =
        isAboutDefault(change) || /^field-(added|required)$/.test(change.change);
      const isLeftOut = named.length === 0 && isAboutAbsence;
      const message = sentences(change.message, isLeftOut ? "This file does not name it." : WHY);
      const places = isLeftOut ? placesOf(holder).slice(0, 1) : named;
      tell(places, { change: change.change, path, message, causes: [change] });
    }
  }
  report.checked.files++;
}
