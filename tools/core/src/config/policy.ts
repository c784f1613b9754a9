import { compact } from "../model/compact.js";
import type { Node } from "../sources/io/node.js";
import { didYouMean } from "../suggest.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkKeys, optional, word } from "./fields.js";

/** One breaking change that calls for a minor release only. A `*` in a place stands for any text. */
export interface AcceptedChange {
  /** Such as `field-removed`. */
  change: string;
  /** Any by default. */
  apiVersion?: string;
  /** The kind or named type. Absent for a change to a whole group version. */
  type?: string;
  /** Absent for a change to the type itself. */
  path?: string;
  reason: string;
}

export type Level = "minor" | "major";

export function readAccepted(list: Node): AcceptedChange[] {
  return list.items().map((entry) => {
    checkKeys(entry, schema.properties.accept.items);
    return compact({
      change: changeName(word(entry.get("change")), entry.get("change")),
      apiVersion: optional(entry.get("apiVersion"), word),
      type: entry.get("type").text(),
      path: entry.get("path").text(),
      reason: word(entry.get("reason")),
    });
  });
}

export function readLevels(levels: Node): Record<string, Level> {
  const read = (level: Node) => level.choice("minor", "major") ?? level.expected("minor or major");
  return Object.fromEntries(
    levels.entries().map(([name, level]) => [changeName(name, level), read(level)]),
  );
}

function changeName(name: string, place: Node): string {
  const known = schema.definitions.change.enum;
  if (known.includes(name)) return name;
  const related = known.filter((each) => each.split("-")[0] === name.split("-")[0]);
  const otherwise =
    related.length > 0
      ? `try ${related.join(", ")}`
      : "kindsmith diff --format json names each one";
  const advice = didYouMean(name, known) || `; ${otherwise}`;
  return place.fail(`no change is called ${JSON.stringify(name)}${advice}`);
}
