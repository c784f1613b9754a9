import { join } from "node:path";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { createValidator } from "@kindsmith/validate";
import { cel } from "@kindsmith/validate/cel";
import { re2 } from "@kindsmith/validate/re2";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { widget } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import {
  branchesOf,
  fieldsOf,
  objectOf,
  ruleLike,
  ruleOf,
} from "../../../tests/support/random-conditions.js";
import { accessorsOf, editOf, sampleOf, schemaOf } from "../../../tests/support/random-schemas.js";
import { packageOf, surfaceOf } from "../../../tests/support/surfaces.js";
import { diffApis } from "../src/diff/index.js";
import { compareSurfaces } from "../src/surface/compare.js";

const seed = Number(process.env.SEED ?? 1);
const validate = createValidator({ cel, re2 });
const MODULE = "dist/acme.io/v1.d.ts";

const edits = fc.sample(fc.gen(), { seed, numRuns: 600, unbiased: true }).map((draw) => {
  const pick = (items) => items[draw(fc.nat) % items.length];
  const before = schemaOf(pick);
  const after = editOf(before, pick);
  const [old, next] = [apiOf(widget(before)), apiOf(widget(after))];
  const story = `${JSON.stringify(before)}\nbecame\n${JSON.stringify(after)}`;
  return { pick, before, old, next, story, diff: diffApis(old, next) };
});

test("the edits are a mix of breaking and compatible ones", () => {
  const count = (bump) => edits.filter(({ diff }) => diff.bump === bump).length;
  expect(Math.min(count("major"), count("minor"))).toBeGreaterThan(edits.length / 10);
});

const HEAD = { apiVersion: "acme.io/v1", kind: "Widget", metadata: { name: "a" } };

function judgeOf(api) {
  const Widget = modelClasses(api)("acme.io/v1/Widget");
  return (object, old) => validate(Widget, object, { old }).every((p) => p.severity !== "error");
}

/** Holds a diff to objects: it names writers if one of them is newly refused, and its examples are true. */
function outcomeOf({ old, next, story, diff }, specs) {
  const [wasValid, isValid] = [old, next].map(judgeOf);
  const valid = specs.map((spec) => ({ ...HEAD, spec })).filter((object) => wasValid(object));
  const victim = valid.find((object) => !isValid(object));
  const harmful = diff.changes.filter(({ breaks }) => breaks.includes("writers"));
  if (victim) expect(harmful, `${story}\nrefuses ${JSON.stringify(victim)}`).not.toEqual([]);
  const shown = harmful.filter(({ example }) => example);
  for (const { change, example, exampleOld } of shown) {
    const verdicts = [
      wasValid(example, exampleOld),
      change !== "nullable-removed" && isValid(example, exampleOld),
    ];
    expect(verdicts, `${story}\nshows ${JSON.stringify(example)}`).toEqual([true, false]);
  }
  if (victim) return shown.length > 0 ? "shown" : "not shown";
  return valid.length > 0 && harmful.length === 0 ? "compatible" : "unknown";
}

function expectMix(outcomes) {
  const count = (outcome) => outcomes.filter((each) => each === outcome).length;
  expect(Math.min(count("shown"), count("compatible"))).toBeGreaterThan(outcomes.length / 10);
  expect(count("not shown")).toBeLessThan(count("shown") / 10);
}

test("a rule or a condition that is called compatible refuses no object that was valid", () => {
  const numRuns = Number(process.env.RUNS ?? 250);
  const outcomes = fc.sample(fc.gen(), { seed, numRuns, unbiased: true }).map((draw) => {
    const pick = (items) => items[draw(fc.nat) % items.length];
    const properties = fieldsOf(pick);
    const more = { fresh: { type: "string" }, mode: { type: "string", enum: ["a", "b", "ab"] } };
    const rule = ruleOf(pick);
    const keyword = pick(["oneOf", "anyOf", "allOf", ...Array(9).fill("x-kubernetes-validations")]);
    const branches = branchesOf(pick, ["n", "m", "s"]);
    const conditions = keyword.endsWith("Of")
      ? [branches, [...branches.slice(pick([0, 0, 1])), ...branchesOf(pick, ["s", "fresh"])]]
      : [[{ rule }], [{ rule: ruleLike(rule, pick) }]];
    const schemas = [properties, { ...properties, ...more }].map((each, at) => ({
      type: "object",
      properties: each,
      [keyword]: conditions[at],
    }));
    const [old, next] = schemas.map((schema) => apiOf(widget(schema)));
    const story = schemas.map((schema) => JSON.stringify(schema)).join("\nbecame\n");
    const specs = Array.from({ length: 60 }, () => objectOf(pick));
    return outcomeOf({ old, next, story, diff: diffApis(old, next) }, specs);
  });
  expectMix(outcomes);
});

test("an edit that makes a valid object invalid breaks writers", () => {
  const specsOf = ({ before, pick }) => Array.from({ length: 25 }, () => sampleOf(before, pick));
  expectMix(edits.map((edit) => outcomeOf(edit, specsOf(edit))));
});

test("an edit that stops a consumer from compiling is breaking, and a compatible one adds to the surface at most", async () => {
  const cases = await Promise.all(
    edits.slice(0, 200).map(async (edit) => ({
      ...edit,
      packages: {
        old: await packageOf("models", edit.old),
        next: await packageOf("models", edit.next),
      },
    })),
  );
  const files = {};
  cases.forEach(({ before, old, packages }, index) => {
    const classes = Object.values(old.types).filter(({ custom }) => custom);
    for (const side of ["old", "next"]) {
      files[`${index}/${side}.d.ts`] = packages[side][MODULE];
      // The same consumer is compiled against the old types too, as a control.
      files[`${index}/uses-${side}.ts`] = `
        import type * as Old from "./old.js";
        import { ${classes.map(({ className }) => className)} } from "./${side}.js";
        declare const written: Old.V1WidgetInit;
        const widget = new V1Widget(written);
        export const read: Old.V1Widget = widget;
        export const parts = [${accessorsOf(before, "widget.spec!")}];`;
    }
  });
  const folder = scratch(files);
  const program = ts.createProgram(
    Object.keys(files).map((path) => join(folder, path)),
    {
      strict: true,
      skipLibCheck: true,
      types: [],
      lib: ["lib.es2022.d.ts"],
      module: ts.ModuleKind.NodeNext,
    },
  );
  const errorsIn = (path) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(join(folder, path)))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));

  let judged = 0;
  cases.forEach(({ story, diff, packages }, index) => {
    expect(errorsIn(`${index}/uses-old.ts`), story).toEqual([]);
    const errors = errorsIn(`${index}/uses-next.ts`);
    const surface = compareSurfaces(surfaceOf(packages.old), surfaceOf(packages.next));
    const breaks = surface.filter(({ breaking }) => breaking);
    // These consumers take enums for closed, which the types tell them not to.
    const growsEnum = diff.changes.some(({ change }) => change === "enum-value-added");
    if (diff.bump !== "major" && !growsEnum) expect([...errors, ...breaks], story).toEqual([]);
    if (errors.length === 0) return;
    judged++;
    expect(breaks, `${story}\n${errors}`).not.toEqual([]);
  });
  expect(judged).toBeGreaterThan(cases.length / 10);
});
