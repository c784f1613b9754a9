import type { Schema } from "@kindsmith/runtime/v1";
import { type Field, isObject } from "../field.js";

/** Text that is the same for equal JSON values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** The items of a `set` must differ, and those of a `map` must differ in their keys. */
export function checkListType(list: Field, { listType, mapKeys = [] }: Schema): void {
  if (listType === "atomic") return;
  const first = new Map<string, number>();
  const what = listType === "map" ? `the ${mapKeys.join(" and ")} of item` : "item";
  for (const item of list.members()) {
    if (listType === "map" && !isObject(item.value)) continue;
    const id = canonical(
      listType === "map" ? mapKeys.map((key) => item.get(key).value) : item.value,
    );
    if (first.has(id)) item.fail(`must be unique, but repeats ${what} ${first.get(id)}`);
    else first.set(id, item.key as number);
  }
}
