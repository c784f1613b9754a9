import type { Field, Kind, TypeDef } from "@kindsmith/core/model/api";
import { featureGatesOf } from "@kindsmith/core/model/server/feature-gates";
import { requiredOnServer } from "@kindsmith/core/model/server/required-fields";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { type ServerFacts, serverFactsAt } from "@kindsmith/validate";
import type { TreeField } from "../../shared/pages";
import { type Edition, perEdition } from "../site";
import { type Demand, demandsAt, type Trail } from "./demands";
import { factsOf, valueLabel } from "./field-facts";

export type Render = (description: string | undefined) => string;

const requiredIn = perEdition(({ api }) => {
  const requiredOf = requiredOnServer(api);
  return new Set(Object.values(api.types).flatMap(requiredOf));
});

/** What the server does with a field in one place. */
export interface Treatment extends ServerFacts {
  demand?: Demand;
}

/** How the server treats each of a type's fields, at the end of a trail from a kind. */
export function treatmentsAt(edition: Edition, kind: Kind, trail: Trail, type: TypeDef) {
  // Below its root, a CRD's schema says it all.
  if (type.custom && trail.length > 0) return [];
  const above = trail.map(({ type, field }) => [type.className, field.name] as const);
  const facts = type.fields.map(({ name }) =>
    type.custom ? {} : serverFactsAt([...above, [type.className, name]]),
  );
  const allowed = type.fields.filter((_, index) => !facts[index]?.forbidden);
  const demands = demandsAt(edition, kind, trail, type, allowed);
  return type.fields.map(
    ({ name }, index): Treatment => ({ ...facts[index], demand: demands.get(name) }),
  );
}

/** When the server demands a field, if it does not always. */
function conditionOf({ unless, when }: Demand): string | undefined {
  const values = when
    .map(([name, value]) => `\`${name}\` is ${value === undefined ? "set" : `\`${value}\``}`)
    .join(" or ");
  const others = unless.map((name) => `\`${name}\``).join(" or ");
  // One value of a field was tried, which does not prove the same of all.
  const verb = when.some(([, value]) => value === undefined) ? "may demand" : "demands";
  if (values) return `The server ${verb} it when ${values}.`;
  return others ? `The server demands it, unless ${others} makes it needless.` : undefined;
}

export function gatesOf({ api }: Edition, type: TypeDef, field: Field): string[] {
  return api.kubernetes && !type.custom ? featureGatesOf(api.kubernetes, type.id, field.name) : [];
}

interface FieldPlace {
  edition: Edition;
  treatment?: Treatment;
  type: TypeDef;
  field: Field;
  description?: string;
}

/** A field as the server treats it in one place. It comes from the tables that the validator uses. */
export function serverView(place: FieldPlace, render: Render) {
  const { edition, treatment: here = {}, type, field } = place;
  const condition = here.demand && conditionOf(here.demand);
  const required = here.required || requiredIn(edition).has(field) || (here.demand && !condition);
  const values = here.forbidden ? undefined : (here.allowed ?? enumOnServer(type, field));
  const { prose, meanings } = splitOffValues(values ? place.description : undefined);
  const facts = factsOf(field);
  if (here.default !== undefined) facts.unshift(["Default", stringifyJson(here.default)]);
  for (const gate of gatesOf(edition, type, field)) facts.push(["Feature gate", gate]);
  const remarks = [
    here.forbidden && "The server refuses this field here, though it takes it in other places.",
    !required && condition,
    here.allowed && "Here the server allows only the values below.",
    here.defaultText && `The default is ${here.defaultText}.`,
  ].flatMap((remark) => (remark ? [render(remark)] : []));
  const labels = values && [...new Set(values.map(valueLabel))];
  const told = labels?.map((label) => render(meanings.get(label)));
  return {
    required: required || undefined,
    mayBeRequired: (!required && !!condition) || undefined,
    forbidden: here.forbidden,
    description: render(prose ?? place.description) || undefined,
    values: labels,
    meanings: told?.some(Boolean) ? told : undefined,
    remarks: remarks.length > 0 ? remarks : undefined,
    facts: facts.length > 0 ? facts : undefined,
  } satisfies Partial<TreeField>;
}

/** Kubernetes ends an enum's description with its values, which the tree lists by itself. */
function splitOffValues(description = ""): { prose?: string; meanings: Map<string, string> } {
  const [prose, list] = description.split(/\s*^Possible enum values:$/m);
  const items = [...(list ?? "").matchAll(/^ - `"(.*?)"` *(.*)$/gm)];
  return {
    prose: items.length > 0 ? prose : undefined,
    meanings: new Map(items.map(([, value = "", meaning = ""]) => [valueLabel(value), meaning])),
  };
}
