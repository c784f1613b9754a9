import { append } from "@kindsmith/core/model/collections";
import { type ChangeKind, type Differences, type Pair, ShapeRules } from "./differences.js";
import type { Shape, Surface } from "./graph.js";
import { partedTypes } from "./parted-types.js";

export interface SurfaceChange {
  /** With `new-major`, `module` is a dependency whose exports the package passes on. */
  change: ChangeKind | "new-major";
  breaking: boolean;
  /** As consumers import it. */
  module: string;
  /** The export and the members that lead to the change. Empty for the module itself. */
  path: string[];
}

const isBreaking = (change: ChangeKind) => !["added", "widened", "narrowed"].includes(change);

/** Compares two surfaces. A shape that many exports lead to is told of once, by the shortest way. */
export function compareSurfaces(old: Surface, next: Surface): SurfaceChange[] {
  const comparison = new Comparison(new ShapeRules(old, next));
  const root: Pair = { before: old[0] as Shape, after: next[0] as Shape, flow: "output" };
  const queue = [{ pair: root, path: [] as string[] }];
  const visited = new Set<string>();
  const told = new Set<string>();
  const found = new Map<string, SurfaceChange>();

  for (const { pair, path } of queue) {
    const pathTo = (name?: string) => (name === undefined ? path : [...path, name]);
    const { changes, parts } = comparison.differences(pair);
    for (const { change, name } of changes) {
      // Many unrelated members may each have gone from `string` to `number`.
      const subject = name === undefined ? path : comparison.shapesKey(pair);
      const key = JSON.stringify([subject, change, name]);
      if (told.has(key)) continue;
      told.add(key);
      const [module = "", ...rest] = pathTo(name);
      const result = { change, breaking: isBreaking(change), module, path: rest };
      found.set(JSON.stringify(result), result);
    }
    for (const { candidates, name } of parts) {
      const chosen = comparison.best(candidates);
      const key = comparison.key(chosen);
      if (visited.has(key) && chosen.before.form === chosen.after.form) continue;
      if (visited.has(key) && comparison.differences(chosen).parts.length > 0) continue;
      visited.add(key);
      queue.push({ pair: chosen, path: pathTo(name) });
    }
  }
  const changes = [...found.values()];
  // Where something else breaks, the types that it parted are no news. A changed type may be only
  // an enum with a new value, which is let pass later.
  if (changes.some(({ breaking, change }) => breaking && change !== "changed")) return changes;
  for (const { pair, path } of queue) {
    const [module = "", ...rest] = path;
    for (const name of partedTypes(old, next, pair)) {
      changes.push({ change: "parted", breaking: true, module, path: [...rest, name] });
    }
  }
  return changes;
}

/** Remembers how pairs of shapes differ, and works out which are compatible at every depth. */
class Comparison {
  private readonly numbers = new Map<Shape, number>();
  private readonly known = new Map<string, Differences>();
  private readonly compatible = new Map<string, boolean>();

  constructor(private readonly rules: ShapeRules) {}

  shapesKey({ before, after }: Pair): string {
    for (const shape of [before, after]) {
      if (!this.numbers.has(shape)) this.numbers.set(shape, this.numbers.size);
    }
    return `${this.numbers.get(before)} ${this.numbers.get(after)}`;
  }

  key(pair: Pair): string {
    return `${this.shapesKey(pair)} ${pair.flow}`;
  }

  differences(pair: Pair): Differences {
    const key = this.key(pair);
    if (!this.known.has(key)) this.known.set(key, this.rules.differences(pair));
    return this.known.get(key) as Differences;
  }

  /** The first compatible candidate, or else the first. */
  best(candidates: Pair[]): Pair {
    const first = candidates[0] as Pair;
    if (candidates.length === 1) return first;
    return candidates.find((pair) => this.isCompatible(pair)) ?? first;
  }

  /**
   * Types lead back to themselves, so every pair in reach starts as compatible. Then each break
   * spreads to the pairs that have no other candidate to turn to.
   */
  private isCompatible(start: Pair): boolean {
    const { compatible } = this;
    const users = new Map<string, Pair[]>();
    const doubtful: Pair[] = [];
    const reached = [start];
    for (const pair of reached) {
      const key = this.key(pair);
      if (compatible.has(key)) continue;
      const { changes, parts } = this.differences(pair);
      const breaks = changes.some(({ change }) => isBreaking(change));
      compatible.set(key, !breaks);
      if (breaks) continue;
      doubtful.push(pair);
      for (const candidate of parts.flatMap(({ candidates }) => candidates)) {
        append(users, this.key(candidate), pair);
        reached.push(candidate);
      }
    }
    const holds = (pair: Pair) => compatible.get(this.key(pair)) === true;
    for (const pair of doubtful) {
      if (!holds(pair)) continue;
      if (this.differences(pair).parts.every(({ candidates }) => candidates.some(holds))) continue;
      compatible.set(this.key(pair), false);
      for (const user of users.get(this.key(pair)) ?? []) doubtful.push(user);
    }
    return holds(start);
  }
}
