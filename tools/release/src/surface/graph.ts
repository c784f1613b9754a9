import { compareText } from "@kindsmith/core/model/collections";
import { sha256 } from "@kindsmith/core/sha256";

/**
 * Who supplies a member. Consumers must supply a required one and may leave out an optional one.
 * The package supplies a provided one, such as a method or an export.
 */
export type Presence = "required" | "optional" | "provided";

export interface Member {
  presence: Presence;
  /** An index into the surface. */
  shape: number;
}

/** Members by name. Parts that count by position are named `0`, `1` and so on. */
export type Members = Map<string, Member>;

export interface Shape {
  /** What it is, such as `object`, `union` or `StringKeyword`. A long form is kept as a hash. */
  form: string;
  members: Members;
}

/**
 * All that a package exports. The first shape's members are its modules, and theirs are exports.
 * Shapes have no names of their own, so it makes no difference which of two equal types is
 * declared and which is an alias.
 */
export type Surface = Shape[];

export const required = (shape: number): Member => ({ presence: "required", shape });
export const optional = (shape: number): Member => ({ presence: "optional", shape });
export const provided = (shape: number): Member => ({ presence: "provided", shape });

const MAX_FORM_LENGTH = 32;

export function digest(content: string | Uint8Array, length = 16): string {
  return sha256(content).slice(0, length);
}

/** A form as a surface holds it. */
export function shortForm(form: string): string {
  return form.length > MAX_FORM_LENGTH ? digest(form) : form;
}

/** A surface under construction. */
export class Graph {
  private readonly shapes: Shape[] = [];
  private readonly byContent = new Map<string, number>();
  private readonly byKey = new Map<unknown, number>();
  private readonly deferred = new Set<number>();
  private readonly aliases = new Map<number, number>();
  private readonly pending: (() => void)[] = [];

  add(form: string, members: Members = new Map()): number {
    const sorted = [...members].sort(([a], [b]) => compareText(a, b));
    const content = JSON.stringify([form, sorted]);
    let index = this.byContent.get(content);
    if (index === undefined) {
      index = this.shapes.push({ form: shortForm(form), members: new Map(sorted) }) - 1;
      this.byContent.set(content, index);
    }
    return index;
  }

  /** A shape whose parts count by position. */
  list(form: string, parts: number[]): number {
    return this.add(form, new Map(parts.map((part, index) => [String(index), required(part)])));
  }

  /** A shape whose parts have no order, such as a union. */
  set(form: string, parts: number[]): number {
    const formOf = (part: number) => (!this.deferred.has(part) && this.shapes[part]?.form) || "";
    return this.list(
      form,
      parts.toSorted((a, b) => compareText(formOf(a), formOf(b))),
    );
  }

  /** The one shape for `key`. It is built later, so it may lead back to itself. */
  defer(key: unknown, build: () => number): number {
    const known = this.byKey.get(key);
    if (known !== undefined) return known;
    const index = this.shapes.push({ form: "", members: new Map() }) - 1;
    this.byKey.set(key, index);
    this.deferred.add(index);
    this.pending.push(() => {
      const built = build();
      // A shape that is only another name for a deferred one must wait for that one.
      if (this.deferred.has(built)) this.aliases.set(index, built);
      else this.shapes[index] = this.shapes[built] as Shape;
    });
    return index;
  }

  /** The surface that starts at `root`, in which equal shapes stand once. */
  finish(root: number): Surface {
    for (const build of this.pending) build();
    for (const index of this.aliases.keys()) {
      const chain = new Set([index]);
      for (const link of chain) chain.add(this.aliases.get(link) ?? link);
      this.shapes[index] = this.shapes[[...chain].at(-1) as number] as Shape;
    }
    const classes = equalShapes(this.shapes);
    const numbers = new Map([[classes[root], 0]]);
    const order = [root];
    const numberOf = (index: number) => {
      if (!numbers.has(classes[index])) numbers.set(classes[index], order.push(index) - 1);
      return numbers.get(classes[index]) as number;
    };
    const surface: Surface = [];
    for (const index of order) {
      const { form, members } = this.shapes[index] as Shape;
      const renumbered: Members = new Map();
      for (const [name, { presence, shape }] of members) {
        renumbered.set(name, { presence, shape: numberOf(shape) });
      }
      surface.push({ form, members: renumbered });
    }
    return surface;
  }
}

/** Numbers shapes alike when nothing tells them apart, by splitting classes until none splits. */
function equalShapes(shapes: Shape[]): number[] {
  const parts = shapes.map(({ members }) => [...members.values()].map(({ shape }) => shape));
  const classify = (keyOf: (index: number) => string) => {
    const numbers = new Map<string, number>();
    const classes = shapes.map((_, index) => {
      const key = keyOf(index);
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      return numbers.get(key) as number;
    });
    return { classes, count: numbers.size };
  };
  let current = classify((index) => {
    const { form, members } = shapes[index] as Shape;
    return JSON.stringify([form, [...members].map(([name, { presence }]) => [name, presence])]);
  });
  for (;;) {
    const { classes, count } = current;
    current = classify(
      (index) => `${classes[index]} ${parts[index]?.map((part) => classes[part])}`,
    );
    if (current.count === count) return classes;
  }
}
