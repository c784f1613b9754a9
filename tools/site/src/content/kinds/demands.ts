import type { Field, Json, Kind, Shape, TypeDef } from "@kindsmith/core/model/api";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
import { type Edition, perEdition } from "../site";

/** Each type on the way from the kind to a place, with the field that is taken in it. */
export type Trail = { type: TypeDef; field: Field }[];

/** When the server demands a field. With neither list filled, it always does. */
export interface Demand {
  /** The fields beside it that can make it needless. */
  unless: string[];
  /** If it is demanded only beside other fields, each of those, with its value if that matters. */
  when: [field: string, value?: string][];
}

/** No rule looks further up than this many fields. */
const RULE_DEPTH = 3;

const known = perEdition(() => new Map<string, Map<string, Demand>>());

/**
 * The fields that the validator misses in an object at a place. Many of its rules are code and in no
 * table, so it is asked: of an empty object, and of those with one field.
 *
 * @param allowed the fields of the object that the server takes here
 */
export function demandsAt(
  edition: Edition,
  kind: Kind,
  trail: Trail,
  type: TypeDef,
  allowed: Field[],
) {
  const near = trail.slice(-RULE_DEPTH).map(({ type, field }) => [type.id, field.name]);
  const key = [trail[0]?.field.name, ...near, type.id, allowed.length].join();
  const demands = known(edition).get(key) ?? probe(edition, kind, trail, type, allowed);
  known(edition).set(key, demands);
  return demands;
}

function probe(edition: Edition, kind: Kind, trail: Trail, type: TypeDef, allowed: Field[]) {
  const steps = trail.flatMap(({ field }) => [field.name, ...stepsInto(field.shape)]);
  const missedIn = (object: Record<string, Json>) => {
    const body = steps.reduceRight<Json>(
      (inner, step) => (step === 0 ? [inner] : { [step]: inner }),
      object,
    );
    const manifest = { ...(body as object), apiVersion: apiVersionOf(kind), kind: kind.kind };
    return edition
      .validate(kind, manifest)
      .filter(({ severity, code }) => severity === "error" && code === "required")
      .filter((problem) => steps.every((step, index) => problem.steps[index] === step))
      .map((problem) => problem.steps[steps.length]);
  };

  const missed = missedIn({});
  const always = allowed.filter(({ name }) => missed.includes(name));
  const demands = new Map(
    always.map(({ name }): [string, Demand] => [name, { unless: [], when: [] }]),
  );
  for (const other of always.length > 0 ? allowed : []) {
    const outcomes = samplesOf(other.shape).map((value) => missedIn({ [other.name]: value }));
    for (const [name, { unless }] of demands) {
      if (name !== other.name && outcomes.some((each) => !each.includes(name))) {
        unless.push(other.name);
      }
    }
  }
  for (const other of type.custom ? [] : allowed) {
    const newlyMissed = (value: Json) =>
      missedIn({ [other.name]: value }).filter((name) => !missed.includes(name));
    const note = (names: unknown[], value?: string) => {
      for (const { name } of allowed.filter(
        (each) => each !== other && names.includes(each.name),
      )) {
        const demand = demands.get(name) ?? { unless: [], when: [] };
        demand.when.push([other.name, value]);
        demands.set(name, demand);
      }
    };
    const listed = other.shape.type === "boolean" ? [true, false] : listedValues(type, other);
    const withAny = listed ? [] : newlyMissed(samplesOf(other.shape)[0] as Json);
    note(withAny);
    for (const value of listed ?? likelyValues(type, other)) {
      const more = newlyMissed(value).filter((name) => !withAny.includes(name));
      note(more, String(value));
    }
  }
  return demands;
}

function listedValues(type: TypeDef, field: Field): Json[] | undefined {
  return field.shape.type === "string" ? enumOnServer(type, field) : undefined;
}

/**
 * The values by which a string that is no enum may choose among the other fields: those that the
 * type's descriptions quote, and the fields' own names, as `type: Resource` chooses `resource`.
 */
function likelyValues({ fields }: TypeDef, { name, shape }: Field): Set<string> {
  if (shape.type !== "string") return new Set();
  const quoted = fields.flatMap(
    ({ description }) => description?.match(/(?<=["'`])[A-Z]\w+(?=["'`])/g) ?? [],
  );
  const named = /^(type|kind)$/.test(name) ? fields.map((each) => each.name) : [];
  return new Set([...quoted, ...named.map((each) => each.charAt(0).toUpperCase() + each.slice(1))]);
}

function stepsInto(shape: Shape): (string | 0)[] {
  if (shape.type === "array") return [0, ...stepsInto(shape.items)];
  return shape.type === "map" ? ["key", ...stepsInto(shape.values)] : [];
}

function samplesOf(shape: Shape): Json[] {
  if (shape.enum) return shape.enum;
  switch (shape.type) {
    case "array":
      return samplesOf(shape.items).map((item) => [item]);
    case "map":
      return samplesOf(shape.values).map((key) => ({ key }));
    case "ref":
      // A template's labels can stand in for a selector.
      return [{}, { metadata: { labels: { a: "a" } } }];
    case "boolean":
      return [true];
    case "string":
      return [shape.format === "byte" ? "YQ==" : "a"];
    case "time":
    case "micro-time":
      return ["2025-01-01T00:00:00.000000Z"];
    default:
      return [1];
  }
}
