// Computes tables from the embedded snapshots and their Go types.
import { readFileSync } from "node:fs";
import { minorNumber } from "./files.mjs";

/**
 * @typedef {object} Embedded
 * @property {string} minor
 * @property {import("./files.mjs").Snapshot} snapshot
 * @property {import("./go-modules.mjs").Facts} facts
 */

/** The history starts here, and this minor stands for earlier ones too. */
const FIRST_MINOR = 15;

/** @param {number | undefined} number */
const minorText = (number) => (number ? `1.${number}` : undefined);

/**
 * The lifecycle of every built-in kind, by `apiVersion kind`. What the embedded minors serve counts
 * most, because announced removals have proved wrong. Before them, specs/older-minors.json counts,
 * and last the Go types.
 *
 * @param {Embedded[]} embedded oldest first
 */
export function lifecycleTable(embedded) {
  const minors = embedded.map(({ minor }) => minor);
  const served = embedded.map(({ snapshot }) => kindsServedBy(snapshot));
  /** @type {import("./go-modules.mjs").Facts["lifecycles"]} */
  const announced = Object.assign({}, ...embedded.map(({ facts }) => facts.lifecycles));
  /** @type {Record<string, { since: string, removedIn?: string }>} */
  const older = JSON.parse(readFileSync("specs/older-minors.json", "utf8"));
  const goneEarlier = Object.entries(announced)
    .filter(([, { removed }]) => removed && removed <= minorNumber(minors[0] ?? ""))
    .map(([key]) => key);

  const table = new Map();
  for (const key of new Set([...served.flat(), ...goneEarlier, ...Object.keys(older)])) {
    const { introduced = 0, deprecated, removed } = announced[key] ?? {};
    const first = served.findIndex((kinds) => kinds.includes(key));
    const last = served.findLastIndex((kinds) => kinds.includes(key));
    const earlierStart = older[key]?.since ?? minorText(Math.max(introduced, FIRST_MINOR));
    const removedIn = last < 0 ? (older[key]?.removedIn ?? minorText(removed)) : minors[last + 1];
    const wentBeforeDeprecation = removedIn && deprecated && deprecated >= minorNumber(removedIn);
    table.set(key, {
      since: first > 0 ? minors[first] : earlierStart,
      deprecatedIn: wentBeforeDeprecation ? undefined : minorText(deprecated),
      removedIn,
      removalPlannedIn: removedIn ? undefined : minorText(removed),
    });
  }
  return table;
}

/** @param {import("./files.mjs").Snapshot} snapshot */
function kindsServedBy({ discovery }) {
  return Object.entries(discovery).flatMap(([apiVersion, { resources }]) =>
    resources.filter(({ name }) => !name.includes("/")).map(({ kind }) => `${apiVersion} ${kind}`),
  );
}

/**
 * By type id and field, the first and last minor in which the field is marked with each feature gate.
 *
 * @param {Embedded[]} embedded oldest first
 */
export function featureGateTable(embedded) {
  /** @type {Map<string, Record<string, [first: string, last: string]>>} */
  const table = new Map();
  for (const { minor, facts } of embedded) {
    for (const [field, tags] of Object.entries(facts.tags)) {
      for (const gate of tags.flatMap(
        (tag) => /^featureGate=(.+?)( \+.*)?$/.exec(tag)?.[1]?.split(",") ?? [],
      )) {
        const gates = table.get(field) ?? {};
        gates[gate] = [gates[gate]?.[0] ?? minor, minor];
        table.set(field, gates);
      }
    }
  }
  return table;
}

/**
 * Fields that a spec stopped requiring and that the server still always sends. By type id and field,
 * the first and last minor of which that is true.
 *
 * @param {Embedded[]} embedded oldest first
 */
export function stillSentTable(embedded) {
  const onceRequired = new Set();
  /** @type {Map<string, [first: string, last: string]>} */
  const table = new Map();
  for (const { minor, snapshot, facts } of embedded) {
    for (const [key, name] of Object.entries(facts.alwaysSent)) {
      const definition = snapshot.openapi[0].definitions[name];
      if (definition?.required?.includes(key.slice(key.lastIndexOf(".") + 1)))
        onceRequired.add(key);
      else if (definition && onceRequired.has(key))
        table.set(key, [table.get(key)?.[0] ?? minor, minor]);
    }
  }
  return table;
}

/**
 * By minor, the Go types of its served packages that are new or differ from those of the minor before.
 *
 * @param {Embedded[]} embedded
 */
export function goTypeTable(embedded) {
  /** @type {Map<string, string>} */
  const known = new Map();
  return new Map(
    embedded.map(({ minor, snapshot, facts }) => {
      const packages = Object.entries(facts.spellings).flatMap(([alias, spelling]) => {
        if (spelling.apiVersion && !snapshot.discovery[spelling.apiVersion]) return [];
        const types = Object.entries(spelling.types).filter(
          ([name, text]) => known.get(`${alias}.${name}`) !== text,
        );
        if (known.has(alias) && types.length === 0) return [];
        known.set(alias, spelling.path);
        for (const [name, text] of types) known.set(`${alias}.${name}`, text);
        return [[alias, { ...spelling, types: Object.fromEntries(types) }]];
      });
      return [minor, Object.fromEntries(packages)];
    }),
  );
}
