import type { Api } from "../../api.js";

/** A named correction to what upstream's specs say. */
export interface Fixup {
  name: string;
  reason: string;
  /** Corrects the built-in types in place, and returns how many things it changed. */
  apply(api: Api): number;
}

/** A fixup that rewrites the descriptions of built-in types and their fields. */
export function descriptionFixup(
  name: string,
  reason: string,
  rewrite: (description: string) => string,
): Fixup {
  const apply = (api: Api): number => {
    let changes = 0;
    for (const type of Object.values(api.types)) {
      for (const holder of type.custom ? [] : [type, ...type.fields]) {
        const rewritten = holder.description && rewrite(holder.description);
        if (rewritten === holder.description) continue;
        holder.description = rewritten;
        changes++;
      }
    }
    return changes;
  };
  return { name, reason, apply };
}
