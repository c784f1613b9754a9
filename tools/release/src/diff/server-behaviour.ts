// A built-in kind's spec only describes its server, and sometimes the description changes while the
// server does not. These functions put what the server does in place of what the spec suggests.
import type { Api, Field, TypeDef } from "@kindsmith/core/model/api";
import { kindsByType } from "@kindsmith/core/model/query";
import { featureGatesOf } from "@kindsmith/core/model/server/feature-gates";
import {
  isDemanded,
  isWaived,
  typesInManifests,
} from "@kindsmith/core/model/server/required-fields";
import { stillSentIn } from "@kindsmith/core/model/server/still-sent";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import { compareMinors } from "@kindsmith/core/model/versions";
import { canonical } from "./canonical.js";
import { type Finding, NO_ONE } from "./change.js";
import { code, series } from "./wording.js";

/** A field in its type and its API. */
export interface FieldInApi {
  api: Api;
  type: TypeDef;
  field: Field;
}

/** The finding, or a compatible one in its place if only the spec has changed. */
export function judgeByServer(finding: Finding, old: FieldInApi, next: FieldInApi): Finding {
  const truth = next.type.custom ? undefined : specOnly(finding, old, next);
  return truth ? { ...finding, ...truth, breaks: NO_ONE } : finding;
}

function specOnly(
  { change, message }: Finding,
  old: FieldInApi,
  next: FieldInApi,
): Pick<Finding, "message" | "reason"> | undefined {
  if (change === "field-required") {
    const reason = whyRequiringIsHarmless(next);
    return reason ? { message: "Now marked as required.", reason } : undefined;
  }
  if (change === "field-optional" && isStillSent(next)) {
    const reason = "The server did not insist on it before, and still always sends it.";
    return { message: "No longer marked as required.", reason };
  }
  if ((change === "enum-added" || change === "enum-removed") && haveSameEnum(old, next)) {
    return {
      message: message.replace("limited", "marked as limited"),
      reason: "The server allows the same values as before.",
    };
  }
  return undefined;
}

function whyRequiringIsHarmless({ api, type, field }: FieldInApi): string | undefined {
  if (isDemanded(type, field)) return "The server already refused an object without it.";
  if (isWaived(type, field)) return "The server still accepts an object without it.";
  return kindsByType(api).get(type.id)?.listOf ? "Only the server writes lists." : undefined;
}

/** A field that writers had to fill, and no longer do, may now arrive empty, which readers notice. */
function isStillSent({ api, type, field }: FieldInApi): boolean {
  const span = stillSentIn(type, field);
  if (!span || !api.kubernetes || compareMinors(api.kubernetes, span.last) > 0) return false;
  return isWaived(type, field) || !typesInManifests(api).has(type.id);
}

function haveSameEnum(old: FieldInApi, next: FieldInApi): boolean {
  const values = ({ type, field }: FieldInApi) =>
    canonical(enumOnServer(type, field)?.toSorted() ?? null);
  return values(old) === values(next);
}

/** A sentence on the feature gates that a built-in field is behind, if it is behind any. */
export function featureGateSentence({ api, type, field }: FieldInApi): string | undefined {
  if (type.custom || !api.kubernetes) return undefined;
  const gates = featureGatesOf(api.kubernetes, type.id, field.name).map((gate) => code(gate));
  if (gates.length === 0) return undefined;
  return `${gates.length > 1 ? "Feature gates" : "Feature gate"}: ${series(gates)}.`;
}

/**
 * A built-in type with no endpoint, such as `Status`, counts as a kind when its spec gives it exactly
 * one group, and that comes and goes. This makes it a plain type where the other API has it as one.
 */
export function withoutIncidentalKinds(api: Api, other: Api): Api {
  const kindsOfOther = kindsByType(other);
  const incidental = api.kinds.filter(({ type, resource, listOf }) => {
    const counterpart = other.types[type];
    return !resource && !listOf && counterpart && !counterpart.custom && !kindsOfOther.has(type);
  });
  const types = { ...api.types };
  for (const { type: id } of incidental) {
    const type = api.types[id] as TypeDef;
    const plain = (other.types[id] as TypeDef).fields.filter(({ name }) =>
      /^(apiVersion|kind)$/.test(name),
    );
    const fields = type.fields.map((field) => ({
      ...field,
      shape: (plain.find(({ name }) => name === field.name) ?? field).shape,
    }));
    types[id] = { ...type, fields };
  }
  return { ...api, types, kinds: api.kinds.filter((kind) => !incidental.includes(kind)) };
}
