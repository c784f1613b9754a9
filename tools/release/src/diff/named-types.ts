import type { Api, TypeDef, TypeId } from "@kindsmith/core/model/api";
import { kindsByType, referencesOf } from "@kindsmith/core/model/query";
import { EVERYONE, type Finding, NO_ONE } from "./change.js";
import type { Found } from "./schema-walk.js";
import { code, firstSentence, sentences } from "./wording.js";

/**
 * Finds the named types that came, went or changed their class name. One that came or went with
 * the kind or type that holds it is not told of again.
 *
 * @param renamed types whose change of name is already told
 */
export function compareNamedTypes(old: Api, next: Api, renamed: Set<TypeId>): Found[] {
  const found = (root: TypeDef, finding: Finding): Found => ({
    finding,
    root,
    place: { type: root.name, path: "", typeId: root.id },
  });
  const reason = "Code that names it no longer compiles.";
  return [
    ...outermostOnlyIn(old, next, renamed).map((type) =>
      found(type, { change: "type-removed", breaks: EVERYONE, message: "Type removed.", reason }),
    ),
    ...outermostOnlyIn(next, old, renamed).map((type) =>
      found(type, {
        change: "type-added",
        breaks: NO_ONE,
        message: sentences("New type.", firstSentence(type.description)),
        reason: "Nothing that exists changes.",
      }),
    ),
    ...Object.values(next.types).flatMap((type) => {
      const before = old.types[type.id]?.className ?? type.className;
      if (before === type.className) return [];
      return found(type, {
        change: "type-renamed",
        breaks: EVERYONE,
        message: `Its class is now ${code(type.className)}, not ${code(before)}.`,
        reason: "Code that names the old class no longer compiles.",
        replacement: type.className,
      });
    }),
  ];
}

function outermostOnlyIn(api: Api, other: Api, renamed: Set<TypeId>): TypeDef[] {
  const kinds = kindsByType(api);
  const types = Object.values(api.types);
  const only = types.filter(
    ({ id, custom, borrowed }) =>
      !(custom || borrowed || other.types[id] || kinds.has(id) || renamed.has(id)),
  );
  if (only.length === 0) return [];
  const heldBy = (holders: TypeDef[]) =>
    new Set(holders.flatMap((type) => referencesOf(type).filter((id) => id !== type.id)));
  const held = heldBy(types);
  const heldByLasting = heldBy(types.filter(({ id }) => other.types[id]));
  return only.filter(({ id }) => heldByLasting.has(id) || !held.has(id));
}
