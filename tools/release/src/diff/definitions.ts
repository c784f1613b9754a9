import type { Definition, Resource } from "@kindsmith/core/model/api";
import { same, without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE } from "./change.js";
import { code, sentences, series } from "./wording.js";

/** Compares how a CRD's objects are scaled, converted and listed. */
export function compareDefinitions(old: Resource, next: Resource): Finding[] {
  // The paths that come or go with the subresource are told of with it.
  const isScaled = [old, next].every(({ subresources }) => subresources.includes("scale"));
  const scale = (key: string, before?: string, after?: string) =>
    isScaled && before !== after ? [scaleChange(key, before, after)] : [];
  const { replicasPath, definition: was } = old;
  const is = next.definition;
  const wanted =
    replicasPath && next.replicasPath
      ? scale("specReplicasPath", replicasPath, next.replicasPath)
      : [];
  if (!was || !is) return wanted;
  return [
    ...wanted,
    ...(["statusReplicasPath", "labelSelectorPath"] as const).flatMap((key) =>
      scale(key, was[key], is[key]),
    ),
    ...compareConversion(was.conversion, is.conversion),
    ...compareColumns(was.columns, is.columns),
  ];
}

function scaleChange(key: string, before?: string, after?: string): Finding {
  const name = (path?: string) => (path ? code(path) : "none");
  return {
    change: "scale-changed",
    breaks: before ? EVERYONE : NO_ONE,
    message: `The ${code(key)} of ${code("scale")} changed from ${name(before)} to ${name(after)}.`,
    reason: before
      ? "Autoscalers no longer use the old field."
      : "Existing requests work as before.",
    before,
    after,
  };
}

function compareConversion(before?: string, after?: string): Finding[] {
  if (!before || !after || before === after) return [];
  const stops = after === "None";
  return [
    {
      change: "conversion-changed",
      breaks: stops ? EVERYONE : NO_ONE,
      message: `Conversion between versions changed from ${code(before)} to ${code(after)}.`,
      reason: stops
        ? "Fields that differ between versions are now dropped, and not converted."
        : "Requests in another version than the stored one now need the webhook to run.",
      before,
      after,
    },
  ];
}

function compareColumns(
  before: Definition["columns"] = [],
  after: Definition["columns"] = [],
): Finding[] {
  if (same(before, after)) return [];
  const names = (columns: typeof before) => columns.map(({ name }) => code(name));
  const [removed, added] = [
    without(names(before), names(after)),
    without(names(after), names(before)),
  ];
  const altered = without(names(without(after, before)), added);
  const told = (verb: string, list: string[]) => list.length > 0 && `${verb} ${series(list)}.`;
  const parts = sentences(told("Removed", removed), told("Added", added), told("Changed", altered));
  return [
    {
      change: "columns-changed",
      breaks: NO_ONE,
      message: `The columns of ${code("kubectl get")} differ. ${parts || "They are in another order."}`,
      reason: "Tables are for people, and objects are as before.",
    },
  ];
}
