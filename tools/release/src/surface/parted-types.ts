import { groupBy } from "@kindsmith/core/model/collections";
import type { Pair } from "./differences.js";
import type { Shape, Surface } from "./graph.js";

/**
 * Python and TypeScript tell types apart by their structure, so a program may pass one of two equal
 * types for the other. Among the members of a module or an object, this finds those that can no
 * longer be passed for a former equal, though each has only gained.
 */
export function partedTypes(old: Surface, next: Surface, { before, after, flow }: Pair): string[] {
  if (flow === "input" || !["module", "object"].includes(before.form)) return [];
  const kept = [...before.members].flatMap(([name, { shape: was }]) => {
    const is = after.members.get(name)?.shape;
    return is === undefined ? [] : { name, was, is };
  });
  return [...groupBy(kept, ({ was }) => was)].flatMap(([was, equals]) => {
    const shared = instanceOf(old, was);
    if (shared.form !== "object") return [];
    const forms = [...new Map(equals.map(({ name, is }) => [instanceOf(next, is), name]))];
    return forms
      .filter(([one], i) => forms.slice(0, i).some(([other]) => clash(next, shared, one, other)))
      .map(([, name]) => name);
  });
}

function instanceOf(surface: Surface, index: number): Shape {
  const shape = surface[index] as Shape;
  const prototype = shape.form === "value" && shape.members.get("prototype");
  return prototype ? (surface[prototype.shape] as Shape) : shape;
}

function clash(next: Surface, before: Shape, one: Shape, other: Shape): boolean {
  // A TypedDict is passed for another only if it has every key of it, with the very same type.
  const members = [...one.members.values(), ...other.members.values()];
  if (members.some(({ shape }) => next[shape]?.form === "annotation")) return true;
  const gained = [...one.members].filter(([name]) => !before.members.has(name));
  return gained.some(([name, { shape }]) => (other.members.get(name)?.shape ?? shape) !== shape);
}
