import type { Api, Branch, Json, Shape } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import { shapeAt } from "@kindsmith/core/model/shape-at";
import { celNamesOf, type Expression, partsOf } from "@kindsmith/validate/internal-cel";
import { parsedRule } from "../parsed-rule.js";
import { MAP_KEY, placeKey, type Steps } from "./places.js";

/** A place that a condition looks at, and the constants that it holds the value against. */
export interface Mention {
  /** From the value that has the condition. */
  steps: Steps;
  constants: Json[];
  patterns: string[];
  /** Whether a rule holds the whole value against another. */
  isCompared?: boolean;
}

const LIMITS = [
  ...(["minimum", "maximum", "multipleOf", "minLength", "maxLength"] as const),
  ...(["minItems", "maxItems", "minProperties", "maxProperties"] as const),
];

/**
 * What conditions on a value look at, the outer places first.
 *
 * @param others conditions that may add constants for those places
 */
export function mentionsIn(
  conditions: Branch,
  api: Api,
  shape: Shape,
  others: Branch = {},
): Mention[] {
  const mentions = new Mentions(api, shape);
  mentions.readBranch(conditions, []);
  const own = [...mentions.found.values()];
  mentions.readBranch(others, []);
  return own.sort((a, b) => a.steps.length - b.steps.length);
}

/** The places and constants that go into the value of an expression. */
interface Reading {
  /** The place that the expression is, if it is one. */
  place?: Steps;
  places: Steps[];
  constants: Json[];
}

const NOTHING: Reading = { places: [], constants: [] };

class Mentions {
  readonly found = new Map<string, Mention>();

  constructor(
    private readonly api: Api,
    private readonly root: Shape,
  ) {}

  readBranch(branch: Branch, steps: Steps): void {
    const { constants, patterns } = this.at(steps);
    constants.push(...(branch.enum ?? []), ...LIMITS.flatMap((key) => branch[key] ?? []));
    if (branch.pattern) patterns.push(branch.pattern);
    for (const name of branch.required ?? []) this.at([...steps, name]);
    for (const [name, inner] of Object.entries(branch.properties ?? {})) {
      this.readBranch(inner, [...steps, name]);
    }
    if (branch.items) this.readBranch(branch.items, [...steps, 0]);
    for (const inner of [branch.allOf, branch.anyOf, branch.oneOf, branch.not].flat()) {
      if (inner) this.readBranch(inner, steps);
    }
    for (const rule of branch.rules ?? []) {
      const root = parsedRule(rule)?.root;
      if (root) this.read(root, new Map(["self", "oldSelf"].map((name) => [name, steps])));
    }
  }

  private at(steps: Steps): Mention {
    const key = placeKey(steps);
    if (!this.found.has(key)) this.found.set(key, { steps, constants: [], patterns: [] });
    return this.found.get(key) as Mention;
  }

  private placed(place: Steps | undefined): Reading {
    if (!place || !shapeAt(this.api, this.root, place)) return NOTHING;
    return { place, places: [this.at(place).steps], constants: [] };
  }

  private read(node: Expression, scope: Map<string, Steps | undefined>): Reading {
    if (node.form === "name") return this.placed(scope.get(node.name));
    if (node.form === "literal") {
      const value = typeof node.value === "bigint" ? Number(node.value) : node.value;
      return typeof value === "object" ? NOTHING : { places: [], constants: [value as Json] };
    }
    if (node.form === "macro") {
      const range = this.read(node.range, scope);
      const isMap = range.place && shapeAt(this.api, this.root, range.place)?.type === "map";
      const item = range.place && [...range.place, isMap ? MAP_KEY : 0];
      const inner = new Map(scope);
      // What is asked of a map's keys counts as asked of the map.
      node.variables.forEach((name, at) => {
        inner.set(name, isMap && at === 0 ? range.place : item);
      });
      for (const part of partsOf(node).slice(1)) this.read(part, inner);
      return /^(all|exists)/.test(node.name) ? NOTHING : range;
    }
    const parts = partsOf(node).map((part) => this.read(part, scope));
    const holder = parts[0]?.place;
    if (node.form === "select" || node.form === "has") {
      const reading = this.placed(holder && [...holder, this.propertyOf(holder, node.field)]);
      return node.form === "has" ? NOTHING : reading;
    }
    if (node.form === "index") {
      const key = parts[1]?.constants[0] ?? MAP_KEY;
      const isList = holder && shapeAt(this.api, this.root, holder)?.type === "array";
      return this.placed(holder && [...holder, isList ? 0 : String(key)]);
    }
    if (node.form === "logic") return NOTHING;
    const places = parts.flatMap((part) => part.places);
    const constants = parts.flatMap((part) => part.constants);
    if (node.form !== "call") return { places, constants };
    for (const mention of places.map((place) => this.at(place))) {
      if (/^[=!]=$/.test(node.name)) mention.isCompared = true;
      if (node.name === "matches") mention.patterns.push(...constants.map(String));
      else mention.constants.push(...constants);
    }
    return { places, constants: places.length > 0 ? [] : constants };
  }

  private propertyOf(holder: Steps, written: string): string {
    const shape = shapeAt(this.api, this.root, holder);
    const fields = shape?.type === "ref" ? typeOf(this.api, shape.id).fields : [];
    return fields.find(({ name }) => celNamesOf(name).includes(written))?.name ?? written;
  }
}
