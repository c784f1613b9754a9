// Questions about what lies below a field. Most rules only look, and looking makes no `Field`.
import { type Field, isNotZero, isNumeric, memberOf } from "./field.js";

/** The value of a member, or of a member of that member. */
export function valueAt(field: Field, key: string, inner?: string): unknown {
  const value = memberOf(field.value, key);
  return inner === undefined ? value : memberOf(value, inner);
}

/** Whether the member is present. */
export const has = (field: Field, key: string, inner?: string) =>
  (valueAt(field, key, inner) ?? null) !== null;

/** Whether the member is present, and neither empty nor zero. */
export const isFilled = (field: Field, key: string, inner?: string) =>
  isNotZero(valueAt(field, key, inner));

/** The member's string, or an empty one. */
export function textAt(field: Field, key: string, inner?: string): string {
  const value = valueAt(field, key, inner);
  return typeof value === "string" ? value : "";
}

/** The member's number, or NaN, with which every comparison is false. */
export function numberAt(field: Field, key: string, inner?: string): number {
  const value = valueAt(field, key, inner);
  return isNumeric(value) ? Number(value) : Number.NaN;
}

/** The keys of a member that is an object. */
export const keysAt = (field: Field, key: string, inner?: string) =>
  has(field, key, inner) ? field.get(key, inner).keys : [];

/** The items of a member that is a list, or the values of one that is a map. */
export const membersAt = (field: Field, key: string, inner?: string) =>
  has(field, key, inner) ? field.get(key, inner).members() : [];

/** The object or the list that holds a field, which must not be the root. */
export const ownerOf = (field: Field) => field.parent as Field;

/** The strings in a list. */
export const textsIn = (list: Field) => list.members().map((item) => item.text);

/** The field of the given name in each item of a list, whether it is present or not. */
export const inItems = (list: Field, key: string) => list.members().map((item) => item.get(key));

/** The names of the items of a member that is a list. */
export const namesAt = (field: Field, key: string) =>
  membersAt(field, key).map((item) => textAt(item, "name"));

/**
 * Everything that is present at a path of keys, below one field or several. A list stands for its
 * items, so `findAll(spec, "containers", "ports")` is each port of each container.
 */
export function findAll(from: Field | Field[], ...path: string[]): Field[] {
  let found = Array.isArray(from) ? from : [from];
  for (const key of path) {
    const owners = found;
    found = [];
    for (const owner of owners) {
      if (!has(owner, key)) continue;
      const member = owner.get(key);
      for (const item of Array.isArray(member.value) ? member.members() : [member])
        found.push(item);
    }
    if (found.length === 0) break;
  }
  return found;
}
