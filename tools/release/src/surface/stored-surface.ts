// A baseline stores each shape as a pair of its form and its members. A member's key is its name
// after one character that gives its presence, and its value is the index of its shape.

import type { Node } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/internal";
import type { Members, Presence, Surface } from "./graph.js";

const PREFIXES: Record<Presence, string> = { required: "!", optional: "?", provided: "+" };
const PRESENCES = new Map(Object.entries(PREFIXES).map(([name, prefix]) => [prefix, name]));

export function storeSurface(surface: Surface): unknown[] {
  return surface.map(({ form, members }) => [
    form,
    Object.fromEntries(
      [...members].map(([name, { presence, shape }]) => [PREFIXES[presence] + name, shape]),
    ),
  ]);
}

export function readStoredSurface(stored: Node): Surface {
  const shapes = stored.items();
  if (shapes.length === 0) stored.expected("a list");
  return shapes.map((node) => {
    const [form, entries] = Array.isArray(node.value) ? node.value : [];
    if (typeof form !== "string" || !isObject(entries)) return node.expected("a shape");
    const members: Members = new Map();
    for (const [key, shape] of Object.entries(entries)) {
      const presence = PRESENCES.get(key.charAt(0)) as Presence | undefined;
      if (!presence || typeof shape !== "number" || !shapes[shape]) return node.expected("a shape");
      members.set(key.slice(1), { presence, shape });
    }
    return { form, members };
  });
}
