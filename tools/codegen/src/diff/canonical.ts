import { compareText } from "../ir/query.js";

/** JSON in which the order of keys leaves no trace. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "";
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => compareText(a, b));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`).join()}}`;
}

/** The members of `items` that `others` lacks. */
export function without<T>(items: T[], others: T[], keyOf: (item: T) => string = canonical): T[] {
  const keys = new Set(others.map((other) => keyOf(other)));
  return items.filter((item) => !keys.has(keyOf(item)));
}
