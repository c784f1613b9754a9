import type { Api, Json, Kind, Shape } from "@kindsmith/core/model/api";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { shapeAt } from "@kindsmith/core/model/shape-at";
import { membersOf, type Steps, valueAt } from "@kindsmith/release/diff/examples/places";
import { Samples } from "@kindsmith/release/diff/examples/samples";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Check, Manifest } from "./manifests";

const MAX_ADDED_FIELDS = 12;
const MAX_TRIED_FIELDS = 60;

/** A small manifest of a kind, with whatever the validator still finds in it. */
export function fromSchema(api: Api, kind: Kind, check: Check) {
  const samples = new Samples(api, { isForReaders: true });
  const root: Shape = { type: "ref", id: kind.type };
  const adding = (before: Manifest, steps: Steps) => {
    const shape = shapeAt(api, root, steps);
    const make = (current?: Json) => current ?? (shape && samples.of(shape));
    const manifest = samples.edited(before, root, { steps, make }) as Manifest;
    return { manifest, problems: check(manifest) };
  };

  const head = { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name: "example" } };
  let best = adding({ ...head, ...(samples.of(root) as Manifest), ...head }, ["spec"]);
  // Rules often ask for one of several optional fields, and an empty spec shows nothing.
  for (let round = 0; round < MAX_ADDED_FIELDS; round++) {
    const { manifest, problems } = best;
    const isEmpty = stringifyJson(manifest.spec) === "{}";
    if (problems.length === 0 && !isEmpty) break;
    const better = absentFields(api, root, manifest, [])
      .filter(([name]) => name !== "metadata" && name !== "status")
      .slice(0, MAX_TRIED_FIELDS)
      .map((steps) => adding(manifest, steps))
      .find((each) => each.problems.length < Math.max(problems.length, 1));
    if (!better) break;
    best = better;
  }
  return best;
}

/** The places of the fields that could be added to a value, or to an object in it. */
function absentFields(api: Api, shape: Shape, value: Json, at: Steps): Steps[] {
  const own = (shape.type === "ref" ? typeOf(api, shape.id).fields : [])
    .filter(({ name, deprecated }) => !deprecated && valueAt(value, [name]) === undefined)
    .map(({ name }) => [...at, name]);
  const inner = membersOf(value).flatMap(([step, member]) => {
    const its = shapeAt(api, shape, [step]);
    return its ? absentFields(api, its, member, [...at, step]) : [];
  });
  return [...own, ...inner];
}
