// Enums that the server enforces and that some minor's spec does not list. They stay out of the API
// model, because the types of a released minor must not narrow.

import { UNLISTED_ENUMS as table } from "@kindsmith/validate/internal";
import type { Field, Json, TypeDef } from "../api.js";
import { leafOf } from "../query.js";
import { entryFor } from "./class-tables.js";

/** The values that the server allows in a field, or in its items. Undefined if it has no such list. */
export function enumOnServer(type: TypeDef, field: Field): Json[] | undefined {
  const listed = field.shape.enum ?? leafOf(field.shape).enum;
  return listed ?? entryFor<Record<string, string[]>>(table, type)?.[field.name];
}
