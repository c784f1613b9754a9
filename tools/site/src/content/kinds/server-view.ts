import type { Field, TypeDef } from "@kindsmith/core/model/api";
import { featureGatesOf } from "@kindsmith/core/model/server/feature-gates";
import { requiredOnServer } from "@kindsmith/core/model/server/required-fields";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import { type ServerFacts, serverFactsAt } from "@kindsmith/validate";
import type { TreeField } from "../../shared/pages";
import { type Edition, perEdition } from "../site";
import { factsOf, valueLabel } from "./field-facts";

/** Each class on the way from the kind to a type, with the field that is taken in it. */
export type Trail = [className: string, field: string][];

export type Render = (description: string | undefined) => string;

const requiredIn = perEdition(({ api }) => {
  const requiredOf = requiredOnServer(api);
  return new Set(Object.values(api.types).flatMap(requiredOf));
});

export function factsAt(trail: Trail, type: TypeDef, field: Field): ServerFacts {
  return type.custom ? {} : serverFactsAt([...trail, [type.className, field.name]]);
}

export function gatesOf({ api }: Edition, type: TypeDef, field: Field): string[] {
  return api.kubernetes && !type.custom ? featureGatesOf(api.kubernetes, type.id, field.name) : [];
}

interface FieldPlace {
  edition: Edition;
  trail: Trail;
  type: TypeDef;
  field: Field;
  description?: string;
}

/** A field as the server treats it in one place. It comes from the tables that the validator uses. */
export function serverView(place: FieldPlace, render: Render) {
  const { edition, trail, type, field } = place;
  const here = factsAt(trail, type, field);
  const values = here.forbidden ? undefined : (here.allowed ?? enumOnServer(type, field));
  const { prose, meanings } = splitOffValues(values ? place.description : undefined);
  const facts = factsOf(field);
  if (here.default !== undefined) facts.unshift(["Default", JSON.stringify(here.default)]);
  for (const gate of gatesOf(edition, type, field)) facts.push(["Feature gate", gate]);
  const remarks = [
    here.forbidden && "The server refuses this field here, though it takes it in other places.",
    here.allowed && "Here the server allows only the values below.",
    here.defaultText && `The default is ${here.defaultText}.`,
  ].flatMap((remark) => (remark ? [render(remark)] : []));
  const labels = values && [...new Set(values.map(valueLabel))];
  const told = labels?.map((label) => render(meanings.get(label)));
  return {
    required: here.required ?? (requiredIn(edition).has(field) || undefined),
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
