import { STILL_SENT } from "@kindsmith/validate/internal";
import type { Field, TypeDef } from "../api.js";

/**
 * For a field that a spec stopped requiring and that the server still puts in every answer, the
 * first and last embedded minor of which that is true.
 */
export function stillSentIn(
  type: TypeDef,
  field: Field,
): { first: string; last: string } | undefined {
  const [first, last] = (!type.custom && STILL_SENT[`${type.id}.${field.name}`]) || [];
  return first && last ? { first, last } : undefined;
}
