import type { TypeDef } from "../api.js";

/**
 * A type's entry in one of the tables that the validator reads too. The validator knows a type only
 * by its class, so the key is the class name without its version: `Container`, `CoreEvent`.
 */
export function entryFor<T>(table: Record<string, T>, type: TypeDef): T | undefined {
  const key = type.className.replace(/V\d+((alpha|beta)\d+)?/, "");
  return !type.custom && Object.hasOwn(table, key) ? table[key] : undefined;
}
