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

test("an edit that makes a valid object invalid breaks writers", () => {
  let judged = 0;
  for (const { pick, before, old, next, story, diff } of edits) {
    const [wasValid, isValid] = [old, next].map((api) => {
      const Widget = modelClasses(api)("acme.io/v1/Widget");
      const head = { apiVersion: "acme.io/v1", kind: "Widget", metadata: { name: "a" } };
      return (spec) => validate(Widget, { ...head, spec }).every((p) => p.severity !== "error");
    });
    const specs = Array.from({ length: 25 }, () => sampleOf(before, pick));
    const victim = specs.find((spec) => wasValid(spec) && !isValid(spec));
    if (!victim) continue;
    judged++;
    const broken = diff.changes.flatMap(({ breaks }) => breaks);
    expect(broken, `${story}\nrefuses ${JSON.stringify(victim)}`).toContain("writers");
  }
  expect(judged).toBeGreaterThan(edits.length / 10);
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
    if (diff.bump !== "major") expect([...errors, ...breaks], story).toEqual([]);
    if (errors.length === 0) return;
    judged++;
    expect(breaks, `${story}\n${errors}`).not.toEqual([]);
  });
  expect(judged).toBeGreaterThan(cases.length / 10);
});
