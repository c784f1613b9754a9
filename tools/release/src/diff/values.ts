import type { ArrayShape, Json, Shape } from "@kindsmith/core/model/api";
import { canonical, same, without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE, READERS, WRITERS } from "./change.js";
import { STILL_VALID } from "./checks.js";
import { code, literal, series, shapeName, wasAndNow } from "./wording.js";

/** The types that hold every value of another. */
const WIDER: Record<string, string[]> = {
  integer: ["number", "int-or-string", "quantity"],
  string: ["int-or-string"],
  time: ["string"],
};

export function typeChange(old: Shape, next: Shape): Finding {
  const holds = (a: Shape, b: Shape) => a.type === "any" || WIDER[b.type]?.includes(a.type);
  const [before, after] = [shapeName(old), shapeName(next)];
  const message = `Changed from ${before} to ${after}.`;
  const common = { change: "type-changed", message, before, after } as const;
  if (holds(next, old)) {
    return { ...common, breaks: READERS, reason: "A reader may meet a value of another type." };
  }
  if (holds(old, next)) {
    return { ...common, breaks: WRITERS, reason: "A value of any other type is refused." };
  }
  return { ...common, breaks: EVERYONE, reason: "Values in the old form no longer fit." };
}

export function compareNullable(old: Shape, next: Shape): Finding[] {
  if (old.nullable === next.nullable) return [];
  return [
    next.nullable
      ? {
          change: "nullable-added",
          breaks: READERS,
          message: "May now be null.",
          reason: "A reader may meet null.",
        }
      : {
          change: "nullable-removed",
          breaks: WRITERS,
          message: "May no longer be null.",
          reason: "A null is dropped or refused.",
        },
  ];
}

export function compareEnums(before?: Json[], after?: Json[]): Finding[] {
  const list = (values: Json[]) => series(values.map(literal).sort(), 12);
  const finding = (rest: Omit<Finding, "before" | "after">) => ({ ...rest, before, after });
  if (!before && !after) return [];
  if (!before || !after) {
    return [
      finding({
        change: after ? "enum-added" : "enum-removed",
        breaks: after ? WRITERS : READERS,
        message: `${after ? "Now" : "No longer"} limited to ${list(after ?? before ?? [])}.`,
        reason: after ? "Any other value is refused." : "A reader may meet any value.",
      }),
    ];
  }
  const [added, removed] = [without(after, before), without(before, after)];
  const findings: Finding[] = [];
  if (removed.length > 0) {
    findings.push(
      finding({
        change: "enum-value-removed",
        breaks: WRITERS,
        message: `No longer allows ${list(removed)}.`,
        reason: "An object with such a value is refused.",
      }),
    );
  }
  if (added.length > 0) {
    findings.push(
      finding({
        change: "enum-value-added",
        breaks: READERS,
        message: `Now also allows ${list(added)}.`,
        reason: "A reader that handles each known value may meet a new one.",
      }),
    );
  }
  return findings;
}

export function compareDefaults(before?: Json, after?: Json): Finding[] {
  if (same(before, after)) return [];
  if (after === undefined) {
    const message = `No longer defaults to ${literal(before)}.`;
    const reason = "An object that leaves it out now has no value for it.";
    return [{ change: "default-removed", breaks: EVERYONE, message, reason, before }];
  }
  const was = before === undefined ? "" : `, not ${literal(before)}`;
  const long = was.length > 60;
  return [
    {
      change: was ? "default-changed" : "default-added",
      breaks: WRITERS,
      message: long ? "Default changed." : `Now defaults to ${literal(after)}${was}.`,
      details: long ? wasAndNow(canonical(before), canonical(after)) : undefined,
      reason: "An object that leaves it out now means something else.",
      before,
      after,
    },
  ];
}

/** Formats that hold every value of their type. */
const UNLIMITED = [undefined, "int64", "double"];

export function compareFormats(before?: string, after?: string): Finding[] {
  if (before === after) return [];
  const name = (format?: string) => (format ? code(format) : "none");
  const message = `Format changed from ${name(before)} to ${name(after)}.`;
  const common = { change: "format-changed", message, before, after } as const;
  if (before === "byte" || after === "byte") {
    return [{ ...common, breaks: EVERYONE, reason: "The value is encoded differently." }];
  }
  if (!UNLIMITED.includes(after)) {
    return [{ ...common, breaks: WRITERS, reason: "A value outside the format is refused." }];
  }
  if (before === "int32" || before === "float") {
    return [{ ...common, breaks: READERS, reason: "A value may no longer fit in 32 bits." }];
  }
  return [{ ...common, breaks: NO_ONE, reason: STILL_VALID }];
}

/** @param oldItemFields for a built-in list, the fields of its items in the old API */
export function compareListSemantics(
  old: ArrayShape,
  next: ArrayShape,
  oldItemFields?: string[],
): Finding[] {
  const name = ({ listType = "atomic", mapKeys = [] }: ArrayShape) =>
    listType === "map"
      ? `map keyed by ${series(mapKeys.toSorted().map((key) => code(key)))}`
      : listType;
  const [before, after] = [name(old), name(next)];
  if (before === after) return [];
  const common = {
    change: "list-semantics-changed",
    message: `List type changed from ${before} to ${after}.`,
    before,
    after,
  } as const;
  // No existing item has a key that is a new field, so those are told apart as before.
  const lastingKeys = next.mapKeys?.filter((key) => oldItemFields?.includes(key));
  if (old.mapKeys?.length && same(old.mapKeys.toSorted(), lastingKeys?.toSorted())) {
    return [{ ...common, breaks: READERS, reason: "Two items may now share the old keys." }];
  }
  return [
    {
      ...common,
      breaks: WRITERS,
      reason:
        after === "atomic"
          ? "Server-side apply now replaces the whole list."
          : "Duplicates are refused, and server-side apply merges the list differently.",
    },
  ];
}

export function compareMapSemantics(before = "granular", after = "granular"): Finding[] {
  if (before === after) return [];
  return [
    {
      change: "map-semantics-changed",
      breaks: WRITERS,
      message: `Map type changed from ${before} to ${after}.`,
      reason: `Server-side apply now ${after === "atomic" ? "replaces it whole" : "merges its keys"}.`,
      before,
      after,
    },
  ];
}
