import type { ArrayShape, Json, Shape } from "@kindsmith/core/model/api";
import { same, without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE, READERS, WRITERS } from "./change.js";
import { STILL_VALID } from "./checks.js";
import { meets } from "./examples/judge.js";
import { code, leavesOf, literal, series, shapeName } from "./wording.js";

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
        demand: { enum: after },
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
        demand: { enum: after },
      }),
    );
  }
  if (added.length > 0) {
    findings.push(
      finding({
        change: "enum-value-added",
        breaks: NO_ONE,
        message: `Now also allows ${list(added)}.`,
        reason: "Readers should expect values that they do not know.",
      }),
    );
  }
  return findings;
}

/** @param isStatus whether it is that of a whole `status`, which only tells readers that none has been written */
export function compareDefaults(before?: Json, after?: Json, isStatus = false): Finding[] {
  if (same(before, after)) return [];
  if (after === undefined) {
    const message = `No longer defaults to ${literal(before)}.`;
    const reason = "An object that leaves it out now has no value for it.";
    return [{ change: "default-removed", breaks: EVERYONE, message, reason, before }];
  }
  const was = before === undefined ? "" : `, not ${literal(before)}`;
  const long = was.length > 60;
  const only = (value?: Json, other?: Json) =>
    series(without(leavesOf(value), leavesOf(other))) || "nothing else";
  const parts = [`It had ${only(before, after)}.`, `It now has ${only(after, before)}.`];
  return [
    {
      change: was ? "default-changed" : "default-added",
      breaks: isStatus ? NO_ONE : WRITERS,
      message: long ? "Default changed." : `Now defaults to ${literal(after)}${was}.`,
      details: long ? parts : undefined,
      reason: isStatus
        ? "It stands only until a status is written."
        : "An object that leaves it out now means something else.",
      before,
      after,
    },
  ];
}

/** The formats that a server holds a custom resource to only from some minor on. */
const CHECKED_SINCE = new Map(
  Object.entries({
    int32: "1.36",
    float: "1.36",
    "k8s-short-name": "1.35",
    "k8s-long-name": "1.35",
  }),
);

export function compareFormats(before?: string, after?: string): Finding[] {
  if (before === after) return [];
  const name = (format?: string) => (format ? code(format) : "none");
  const message = `Format changed from ${name(before)} to ${name(after)}.`;
  const common = { change: "format-changed", message, before, after } as const;
  const demand = { format: after };
  const since = CHECKED_SINCE.get(after ?? "");
  // A server ignores a format that it does not know, and each one that it knows refuses this text.
  const limits = !!since || !meets("\n", demand);
  if (before === "byte") {
    const reason = "The value is no longer base64.";
    return [{ ...common, breaks: limits ? EVERYONE : READERS, reason, demand }];
  }
  if (limits) {
    const reason = `A value outside the format is refused${since ? `, in a CRD from Kubernetes ${since}` : ""}.`;
    return [{ ...common, breaks: WRITERS, reason, demand }];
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
