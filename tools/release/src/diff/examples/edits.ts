import type { Json, Shape } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import { canonical } from "../canonical.js";
import { findText } from "../proof/patterns.js";
import { meets } from "./judge.js";
import type { Mention } from "./mentions.js";
import {
  conditionsOf,
  type Edit,
  MAX_CHARACTERS,
  MAX_ITEMS,
  plainTexts,
  type Samples,
} from "./samples.js";

type Maker = Edit["make"];

/** Texts that few conditions let through. */
const ODD_TEXTS = ["", "Not valid!"];

/** The edits worth trying at a place: values at and beside what conditions name, and no value. */
export function editsAt(samples: Samples, shape: Shape, mention: Mention): Edit[] {
  const makers = makersFor(samples, shape, mention);
  if (mention.steps.length > 0) makers.push(() => undefined);
  return makers.map((make) => ({ steps: mention.steps, make }));
}

function makersFor(samples: Samples, shape: Shape, mention: Mention): Maker[] {
  const sizes = numbersNear(mention).filter((size) => Number.isInteger(size) && size >= 0);
  const counts = sizes.filter((size) => size <= MAX_ITEMS);
  if (shape.type === "ref") {
    const kept = (current?: Json) => current ?? samples.of(shape);
    // A rule that compares whole objects needs two that differ.
    const names = mention.isCompared ? typeOf(samples.api, shape.id).fields.slice(0, 3) : [];
    return [
      kept,
      ...names.map(
        ({ name }): Maker =>
          (current) =>
            samples.varied(kept(current), shape, name, 1),
      ),
    ];
  }
  if (shape.type === "map") {
    const keys = textsNear({ type: "string" }, mention);
    return [
      ...[...new Set([1, 0, ...counts])].map((count) => () => samples.entries(shape.values, count)),
      ...keys.map((key) => () => ({ [key]: samples.of(shape.values) })),
    ];
  }
  if (shape.type === "array") {
    const firstOf = (list?: Json) => (list as Json[] | undefined)?.[0] ?? samples.of(shape.items);
    const sized = (count: number) => (list?: Json) => samples.items(shape, count, firstOf(list));
    // Items that share all keys but one are the same item under fewer keys.
    const alike = (name: string) => (list?: Json) => {
      return [firstOf(list), samples.varied(firstOf(list), shape.items, name, 1)];
    };
    return [
      ...[...new Set([1, 0, 2, ...counts])].map(sized),
      (list) => [firstOf(list), firstOf(list)],
      ...(shape.mapKeys ?? []).map(alike),
      ...textsIn(mention).map((text) => () => [text]),
    ];
  }
  const conditions = conditionsOf(shape);
  const values = new Map(
    scalarsFor(samples, shape, mention).map((each) => [canonical(each), each]),
  );
  return [...values.values()]
    .filter((value) => meets(value, conditions))
    .map((value) => () => value);
}

function scalarsFor(samples: Samples, shape: Shape, mention: Mention): Json[] {
  const usual = [samples.of(shape), samples.of(shape, 1)];
  const numbers = [...numbersNear(mention), 0, -1, 1000];
  if (shape.enum) return shape.enum.filter((value) => value !== null);
  switch (shape.type) {
    case "string":
      return [...textsIn(mention), ...usual, ...textsNear(shape, mention)];
    case "integer":
      return [...numbers.filter(Number.isInteger), ...usual];
    case "number":
      return [
        ...numbers,
        ...usual,
        ...[...usual, ...numbers].map((number) => Number(number) + 0.5),
      ];
    case "int-or-string":
      return [...usual, ...numbers.filter(Number.isInteger), ...textsNear(shape, mention)];
    case "any":
      return [...usual, ...numbers, true, {}, [], ...textsNear(shape, mention)];
    default:
      return usual;
  }
}

const textsIn = ({ constants }: Mention) => constants.filter((each) => typeof each === "string");

function numbersNear({ constants }: Mention): number[] {
  return constants
    .flatMap((each) => (typeof each === "number" ? [each, each + 1, each - 1] : []))
    .filter((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER);
}

/** Texts that fit a shape, on both sides of each pattern and length that is mentioned. */
function textsNear({ checks = {} }: Shape, mention: Mention): string[] {
  const { pattern, minLength, maxLength } = checks;
  const matching = pattern ? [pattern] : [];
  const lengths = numbersNear(mention).filter((size) => size >= 0 && size <= MAX_CHARACTERS);
  const made = [
    ...mention.patterns.flatMap((each) => [
      { matching: [...matching, each], minLength, maxLength },
      { matching, failing: [each], minLength, maxLength },
    ]),
    ...lengths.map((size) => ({ matching, minLength: size, maxLength: size })),
  ].flatMap((wanted) => findText(wanted) ?? []);
  return [...textsIn(mention), ...made, ...ODD_TEXTS, ...plainTexts().slice(0, 8)];
}
