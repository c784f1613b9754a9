import type { Api, Field, TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { requiredOnInput } from "@kindsmith/core/model/query";
import { isWaived } from "@kindsmith/core/model/server/required-fields";
import { extendPath } from "@kindsmith/runtime/internal";
import { without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE, READERS, WRITERS } from "./change.js";
import { innerNames, likelyRenames } from "./renames.js";
import { featureGateSentence } from "./server-behaviour.js";
import { code, firstSentence, prose, sentences, series, shapeName } from "./wording.js";

/** A type in its API. */
export interface Owner {
  api: Api;
  type: TypeDef;
}

const MUST_BE_GIVEN = "An object without it is refused.";
const GONE = "It is refused or dropped on write, and absent on read.";
const KEPT = { breaks: READERS, reason: "It is kept as an unknown field, and may hold any value." };

/** The fields that only one of two types has. */
export function compareFieldSets(old: Owner, next: Owner): [field: string, Finding][] {
  const name = (field: Field) => field.name;
  const removed = without(old.type.fields, next.type.fields, name);
  const added = without(next.type.fields, old.type.fields, name);
  const renames = likelyRenames(removed, added);
  const renamed = new Set(renames.values());
  const arrivals = arrivalsOf(removed.length > 0 ? added : [], next.api);
  return [
    ...removed.map((field): [string, Finding] => {
      const successor = renames.get(field);
      const finding = successor ? rename(field, successor) : removal(field, old, arrivals);
      return [field.name, next.type.open ? { ...finding, ...KEPT } : finding];
    }),
    ...added
      .filter((field) => !renamed.has(field))
      .map((field): [string, Finding] => [field.name, addition(field, old.type, next)]),
  ];
}

/** The added fields, arranged to look up where a removed one may have gone. */
interface Arrivals {
  names: Set<string>;
  /** For a name, the added objects that have a field of that name. */
  holders: Map<string, Field[]>;
}

function arrivalsOf(added: Field[], api: Api): Arrivals {
  const holders = new Map<string, Field[]>();
  for (const field of added.filter(({ shape }) => shape.type === "ref")) {
    for (const name of innerNames(api, field)) append(holders, name, field);
  }
  return { names: new Set(added.map(({ name }) => name)), holders };
}

function rename(old: Field, next: Field): Finding {
  const [before, after] = [shapeName(old.shape), shapeName(next.shape)];
  const shape = before === after ? "" : `, and changed from ${before} to ${after}`;
  return {
    change: "field-renamed",
    breaks: EVERYONE,
    message: sentences(
      `Removed; likely renamed to ${code(next.name)}${shape}.`,
      requiredOnInput(next) && !requiredOnInput(old) && "The new field is required.",
    ),
    reason: "The old name is refused or dropped on write, and absent on read.",
    replacement: next.name,
  };
}

function removal(field: Field, old: Owner, arrivals: Arrivals): Finding {
  const common = { change: "field-removed", breaks: EVERYONE, reason: GONE } as const;
  const inner = innerNames(old.api, field);
  const lifted = inner.filter((name) => arrivals.names.has(name));
  if (lifted.length > 0 && lifted.length * 2 >= inner.length) {
    const names = series(lifted.map((name) => code(name)));
    const message = `Removed; set ${names} one level up.`;
    return { ...common, message, replacement: lifted.join(", ") };
  }
  const [home, rival] = arrivals.holders.get(field.name) ?? [];
  if (home && !rival) {
    const replacement = extendPath(extendPath("", home.name), field.name);
    return { ...common, message: `Removed; likely moved to ${code(replacement)}.`, replacement };
  }
  const advice = field.deprecated && `It was deprecated: ${prose(field.deprecated)}`;
  return {
    ...common,
    message: sentences("Removed.", advice, featureGateSentence({ ...old, field })),
  };
}

function addition(field: Field, old: TypeDef, { api, type: next }: Owner): Finding {
  const required = requiredOnInput(field) && !isWaived(next, field);
  const message = sentences(
    `New ${required ? "required " : ""}field (${shapeName(field.shape)}).`,
    firstSentence(field.description),
    featureGateSentence({ api, type: next, field }),
  );
  const breaking = (reason: string): Finding => ({
    change: "field-added",
    breaks: WRITERS,
    message,
    reason,
  });
  if (required) return breaking(MUST_BE_GIVEN);
  if (old.open && (field.shape.type !== "any" || field.shape.checks || field.shape.enum)) {
    return breaking("The object took any value under this name, and now checks it.");
  }
  return { change: "field-added", breaks: NO_ONE, message, reason: "It may be left out." };
}

export function compareRequired(old: Field, next: Field): Finding[] {
  if (old.required === next.required) return [];
  if (old.required) {
    const reason = "A reader may find it absent.";
    return [{ change: "field-optional", breaks: READERS, message: "No longer required.", reason }];
  }
  const refused = requiredOnInput(next);
  return [
    {
      change: "field-required",
      breaks: refused ? WRITERS : NO_ONE,
      message: "Now required.",
      reason: refused ? MUST_BE_GIVEN : "The server fills in its default.",
    },
  ];
}

export function comparePatchStrategies(old: Field, next: Field): Finding[] {
  const name = ({ patchStrategy = "replace", patchMergeKey }: Field) =>
    code(patchStrategy) + (patchMergeKey ? ` by ${code(patchMergeKey)}` : "");
  if (name(old) === name(next)) return [];
  return [
    {
      change: "list-semantics-changed",
      breaks: WRITERS,
      message: `Patch strategy changed from ${name(old)} to ${name(next)}.`,
      reason: "A strategic merge patch gives another result.",
    },
  ];
}
