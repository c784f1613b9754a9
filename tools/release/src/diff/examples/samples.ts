import type { Api, Branch, Checks, Json, Shape, TypeDef } from "@kindsmith/core/model/api";
import { OBJECT_META, requiredOnInput, typeOf } from "@kindsmith/core/model/query";
import { shapeAt } from "@kindsmith/core/model/shape-at";
import { findText } from "../proof/patterns.js";
import { meets } from "./judge.js";
import { ANY, MAP_KEY, membersOf, type Steps, sizeOf, valueAt } from "./places.js";

/** The most items or characters that an example has in one place. */
export const MAX_ITEMS = 300;
export const MAX_CHARACTERS = 10_000;
const MAX_VALUES = 3000;

/** Tried in turn, before a text is made up from the pattern. A `#` stands for a digit that varies. */
const TEXTS = [
  ...["example#", "example#.com", "https://example#.com", "example#.com/name", "Example#"],
  ...["ZXhhbXBsZQ==", "/example#", "1#", "1#m", "v1#.0.0", "oci://example#.com/name"],
  ...["10.0.0.1#", "10.0.1#.0/24", "fd00::1#", "user#@example.com", "2025-01-01"],
  ...["2025-01-01T00:00:00Z", "00000000-0000-4000-8000-000000000000"],
];

/** Sets the value at a place, given the one that is there. Undefined takes it away. */
export interface Edit {
  steps: Steps;
  make(current: Json | undefined): Json | undefined;
}

/** Makes the smallest values that fit an API's shapes. Rules are left to whoever repairs them. */
export class Samples {
  private readonly known = new Map<Shape, Json>();

  /**
   * @param options with `isForReaders`, a value shows how its shape is used: a default is spelt out,
   *   no list or map is empty, and an object has the fields of its first alternative
   */
  constructor(
    readonly api: Api,
    private readonly options: { isForReaders?: boolean } = {},
  ) {}

  /** @param nth samples with different numbers differ, where the shape lets them */
  of(shape: Shape, nth = 0): Json {
    if (nth > 0) return this.make(shape, nth);
    if (!this.known.has(shape)) {
      // A built-in type may require itself.
      this.known.set(shape, {}).set(shape, this.make(shape, 0));
    }
    return this.known.get(shape) as Json;
  }

  /** A copy with an edit, which first creates whatever is missing on the way. */
  edited(value: Json | undefined, shape: Shape, { steps, make }: Edit): Json | undefined {
    const [step, ...rest] = steps;
    if (step === undefined) return make(value);
    const holder = value ?? this.of(shape);
    const inner = shapeAt(this.api, shape, [step]) ?? ANY;
    const member = this.edited(valueAt(holder, [step]), inner, { steps: rest, make });
    if (typeof step === "number") {
      const items = Array.isArray(holder) ? holder : [];
      return items.toSpliced(step, 1, ...(member === undefined ? [] : [member]));
    }
    const members = new Map(membersOf(holder));
    if (member === undefined) members.delete(step);
    else members.set(step, member);
    return Object.fromEntries(members);
  }

  /** So many items, like the first but for what must tell them apart. */
  items(shape: Shape & { type: "array" }, count: number, first = this.of(shape.items)): Json[] {
    const names = shape.mapKeys?.slice(0, 1) ?? ["name"];
    return Array.from({ length: affordable(count, first) }, (_, nth) => {
      if (nth === 0) return first;
      if (shape.items.type !== "ref") return this.of(shape.items, nth);
      return names.reduce((item, name) => this.varied(item, shape.items, name, nth), first);
    });
  }

  /** An object with another value for one field, if it has such a field. */
  varied(object: Json, shape: Shape, name: string, nth: number): Json {
    const field = shapeAt(this.api, shape, [name]);
    const edit = field && { steps: [name], make: () => this.of(field, nth) };
    return edit ? (this.edited(object, shape, edit) as Json) : object;
  }

  entries(values: Shape, count: number): Json {
    const entry = (_: unknown, nth: number) => [MAP_KEY + (nth || ""), this.of(values)];
    return Object.fromEntries(Array.from({ length: affordable(count, this.of(values)) }, entry));
  }

  private make(shape: Shape, nth: number): Json {
    const { isForReaders = false } = this.options;
    if (isForReaders && nth === 0 && shape.default !== undefined && shape.type !== "ref")
      return shape.default;
    const listed = shape.enum?.filter((value) => value !== null && value !== "");
    if (listed?.length) return listed[nth % listed.length] as Json;
    const { checks = {} } = shape;
    switch (shape.type) {
      case "ref":
        return this.object(typeOf(this.api, shape.id));
      case "array":
        return this.items(shape, checks.minItems || Number(isForReaders));
      case "map":
        return this.entries(shape.values, checks.minProperties || Number(isForReaders));
      case "boolean":
        return nth % 2 === 0;
      case "integer":
      case "number":
      case "int-or-string":
        return numberWithin(checks, nth);
      case "time":
        return `${2025 + nth}-01-01T00:00:00Z`;
      case "micro-time":
        return `${2025 + nth}-01-01T00:00:00.000000Z`;
      case "quantity":
        return String(1 + nth);
      default:
        return textWithin(conditionsOf(shape), nth);
    }
  }

  private object({ id, fields, embedded, checks }: TypeDef): Json {
    if (id === OBJECT_META) return { name: "example" };
    const [alternative] = (this.options.isForReaders && (checks?.oneOf ?? checks?.anyOf)) || [];
    const members = fields
      .filter((field) => requiredOnInput(field) || alternative?.required?.includes(field.name))
      .map(({ name, shape }) => [name, this.of(shape)]);
    const resource = embedded ? { apiVersion: "v1", kind: "ConfigMap" } : {};
    return { ...Object.fromEntries(members), ...resource };
  }
}

/** Lists inside lists would multiply. */
function affordable(count: number, item: Json): number {
  return Math.min(count, MAX_ITEMS, Math.ceil(MAX_VALUES / sizeOf(item)));
}

/** What a shape asks of a scalar, but for its rules. */
export function conditionsOf({ checks, format, enum: values }: Shape): Branch {
  return { ...checks, rules: undefined, format, enum: values };
}

function numberWithin(checks: Checks, nth: number): number {
  const least = Number(checks.minimum ?? -Infinity) + Number(!!checks.exclusiveMinimum);
  const most = Number(checks.maximum ?? Infinity) - Number(!!checks.exclusiveMaximum);
  const step = Number(checks.multipleOf ?? 1);
  return Math.min(Math.ceil(Math.max(least, 1) / step) + nth, Math.floor(most / step)) * step;
}

export const plainTexts = (nth = 0) => TEXTS.map((text) => text.replace("#", String(nth || "")));

function textWithin(conditions: Branch, nth: number): string {
  const { pattern, minLength = 0, maxLength } = conditions;
  const plain = plainTexts(nth).find((text) => meets(text, conditions));
  const least = Math.min(Math.max(minLength, 1) + nth, MAX_CHARACTERS);
  return (
    plain ?? findText({ matching: pattern ? [pattern] : [], minLength: least, maxLength }) ?? ""
  );
}
