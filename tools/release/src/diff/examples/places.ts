import type { Api, Checks, Json, Shape, TypeId } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import type { PathStep } from "@kindsmith/runtime/internal";
import { isObject } from "@kindsmith/runtime/internal";

export type Steps = readonly PathStep[];

/** The key under which an example has a map's value. */
export const MAP_KEY = "example";

export const ANY: Shape = { type: "any" };

/** A change's path as the way to the first item of each list, and to one value of each map. */
export function stepsOf(path: string): PathStep[] {
  return Array.from(path.matchAll(/\[\]|\.\*|\[("(?:\\.|[^"\\])*")\]|[\w$-]+/g), ([step, key]) => {
    if (key) return JSON.parse(key);
    return step === "[]" ? 0 : step === ".*" ? MAP_KEY : step;
  });
}

/** An object's conditions are on its type. */
export function checksOf(api: Api, shape: Shape): Checks {
  return { ...shape.checks, ...(shape.type === "ref" ? typeOf(api, shape.id).checks : {}) };
}

/** The shortest way from one type to another that it holds. */
export function wayTo(api: Api, from: TypeId, to: TypeId): Steps | undefined {
  const ways = new Map<TypeId, Steps>([[from, []]]);
  for (const [id, way] of ways) {
    if (id === to) return way;
    for (const field of typeOf(api, id).fields) {
      const steps = [...way, field.name];
      let { shape } = field;
      for (; shape.type === "array" || shape.type === "map"; ) {
        steps.push(shape.type === "array" ? 0 : MAP_KEY);
        shape = shape.type === "array" ? shape.items : shape.values;
      }
      if (shape.type === "ref" && !ways.has(shape.id)) ways.set(shape.id, steps);
    }
  }
  return undefined;
}

/** The items of a list or the members of an object, with their steps. */
export function membersOf(value: Json | undefined): [PathStep, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value as Record<string, Json>) : [];
}

/** How many values there are in one, with itself. */
export function sizeOf(value: Json): number {
  return membersOf(value).reduce((sum, [, member]) => sum + sizeOf(member), 1);
}

export function valueAt(value: Json | undefined, steps: Steps): Json | undefined {
  return steps.reduce((holder, step) => {
    const has = typeof holder === "object" && holder !== null && Object.hasOwn(holder, step);
    return has ? (holder as Record<PathStep, Json>)[step] : undefined;
  }, value);
}

export const isWithin = (steps: Steps, outer: Steps) =>
  outer.every((step, at) => steps[at] === step);

/** The same for one place in all the items of a list. */
export const placeKey = (steps: Steps) =>
  JSON.stringify(steps.map((step) => (typeof step === "number" ? 0 : step)));
